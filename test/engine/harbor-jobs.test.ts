import { join } from 'node:path';
import { expect, it } from 'vitest';
import { merge } from '../../app/evaluation/merge';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { skillHash } from '../../workspace/fingerprint';
import { folderWith } from '../support/folder';
import harborTrial from './fixtures/harbor-0.26-trial.json';

const trajectory = {
  schema_version: 'ATIF-v1.7',
  steps: [
    { source: 'system', message: 'You are an agent.' },
    { source: 'user', message: 'When is low tide?' },
    {
      source: 'agent',
      message: '',
      tool_calls: [{ tool_call_id: 'a', function_name: 'Bash', arguments: { command: 'ls' } }],
      observation: { results: [{ source_call_id: 'a', content: 'port.csv' }] },
    },
    { source: 'agent', message: [{ type: 'text', text: 'At 06:40.' }] },
  ],
};

function job(name: string, reward: number, skills: string[]) {
  const files = [1, 2, 3, 4, 5, 6].flatMap((number) => {
    const id = `${name}-${number}`;
    const trial = { ...harborTrial, id, trial_name: id, task_name: 'low-tide', config: { agent: { skills } } };
    return [
      [`${name}/${id}/result.json`, JSON.stringify({ ...trial, verifier_result: { rewards: { reward } } })],
      [`${name}/${id}/agent/trajectory.json`, number === 6 ? '{"steps": [' : JSON.stringify(trajectory)],
    ];
  });
  return Object.fromEntries(files);
}

function project(skills: string[]) {
  const skill = '---\nname: tides\ndescription: Tide times.\n---\nLow tide is at 06:40.\n';
  const root = folderWith({
    'skillgauge.json': '{}',
    'tides/SKILL.md': skill,
    ...job('a', 1, skills),
    ...job('b', 0.25, []),
  });
  const skillFile = join(root, 'tides', 'SKILL.md');
  const merged = async (request) => {
    await merge({ paths: [], skill: skillFile, ...request }, { notice() {} });
    return loadEvaluation(root, listEvaluations(root, skillFile)[0].id);
  };
  return { skillFile, merged, a: join(root, 'a'), b: join(root, 'b') };
}

it("reads jobs of other people's tasks, with their trajectories and partial rewards", async () => {
  const { skillFile, merged, a, b } = project(['/skills/tides']);
  const { cases, runs, skill } = await merged({ paths: [a, b] });
  expect(cases).toMatchObject([{ id: 'low-tide', prompt: 'When is low tide?' }]);
  expect(runs.find(({ arm }) => arm === 'with')).toMatchObject({
    outcome: 'passed',
    answer: 'At 06:40.',
    transcript: [
      { type: 'tool', name: 'Bash', input: '{"command":"ls"}', output: 'port.csv' },
      { type: 'message', text: 'At 06:40.' },
    ],
  });
  expect(runs.findLast(({ arm }) => arm === 'without')).toMatchObject({
    outcome: 'failed',
    grades: [
      { passed: true, weight: 0.25 },
      { passed: false, weight: 0.75 },
    ],
    transcript: [],
  });
  expect(skill.hash).not.toBe(skillHash(skillFile));
});

it('asks which jobs had the skill where they do not say', async () => {
  const { merged, a, b } = project([]);
  await expect(merged({ paths: [a, b] })).rejects.toThrow('do not show some with it');
  const { runs } = await merged({ jobs: { with: [a], without: [b] } });
  expect(runs.filter(({ outcome }) => outcome === 'passed').map(({ arm }) => arm)).toEqual(Array(6).fill('with'));
});
