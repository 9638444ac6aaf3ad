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
