import { join } from 'node:path';
import { expect, it } from 'vitest';
import { skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import { scriptedModel } from '../support/scripted-model';
import { tideSkill } from '../workspace/cases/tide-skill';

const env = { SKILLGAUGE_DISCOVER: '' };

it("lists each skill's cases and what cannot be run of them, past a faulty file", async () => {
  const root = folderWith({
    'broken/SKILL.md': '',
    'broken/evals/evals.json': '{\n"evals": [,] }',
    'tides/SKILL.md': '',
    'tides/evals/evals.json': JSON.stringify([{ id: 'low', question: 'Low tide?', expected_script: 'tide.py' }]),
  });
  const { stdout, exitCode } = await skillgauge(['cases', root]);
  expect(stdout).toMatch(/evals\.json:2: This is not valid JSON/);
  expect(stdout).toMatch(/low +checks: 0, assertions: 0 +Low tide\? +cannot run: expected_script/);
  expect(exitCode).toBe(1);
});

it('with no cases and no model, eval leaves a scaffold and says where', async () => {
  const skill = tideSkill();
  const { stderr, exitCode } = await skillgauge(['eval', skill, '--yes'], { env });
  expect(stderr).toContain(`Fill in the scaffold of cases in ${join(skill, 'evals', 'evals.json')}`);
  expect(exitCode).toBe(2);
});

it('drafts with a model, but only after a yes', async () => {
  const drafts = ['Low tide?', 'Launch at dawn?'].map((prompt) => ({ prompt, assertions: ['Says 06:40'] }));
  const model = await scriptedModel(() => JSON.stringify(drafts));
  const args = ['draft', tideSkill(), ...model.flags];
  expect([(await skillgauge(args, { env })).exitCode, model.requests.length]).toEqual([2, 0]);
  expect((await skillgauge([...args, '--yes'], { env })).stdout).toContain('Read the drafted cases');
  expect(model.requests).toHaveLength(1);
});

it("evaluates another tool's suite from outside the skill, past a case that is set aside", async () => {
  const root = folderWith({
    'skillgauge.json': '{}',
    'agent.sh': 'cat port.csv .agents/skills/*/SKILL.md; find . -name "*.yaml"; true',
    'skills/tides/SKILL.md': '---\nname: tides\ndescription: Tide times.\n---\nLow tide is at 06:40.\n',
    'tests/tides/port.csv': 'Dover\n',
    'tests/tides/eval.yaml': `scenarios:
  - name: low
    prompt: When is low tide?
    setup: {copy_test_files: true}
    assertions:
      - {type: output_matches, pattern: '(?i)dover[^]*06:40'}
      - {type: output_not_contains, value: eval.yaml}
  - {name: review, prompt: Review it, setup: {files: [{path: a.md, source: SKILL.md}]}}`,
  });
  const runner = ['--runner', 'command', '--command', 'sh agent.sh', '--runs', '1', '--yes', '--format', 'json'];
  const { stdout, stderr } = await skillgauge(['eval', 'skills/tides', ...runner], { cwd: root, env });
  expect(JSON.parse(stdout), stderr).toMatchObject({ with: { passed: 1 }, without: { failed: 1, score: 0.5 } });
  expect(stdout).toMatch(/Not run: case review.*would show the skill.*tests\/tides\/eval.yaml:8/);
  expect((await skillgauge(['cases'], { cwd: root })).stdout).toMatch(/review .* set aside: /);
});
