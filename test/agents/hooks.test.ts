import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lessonFile } from '../lessons/sample';
import { cliPath } from '../support/cli';
import { writeFiles } from '../support/folder';
import { hasAgents, isolatedMachine } from '../support/isolation';
import { scriptedModel } from '../support/scripted-model';

const cases = { evals: [{ id: 1, prompt: 'Greet me.', checks: [{ type: 'contains', value: 'Hello' }] }] };
const startClaude = "require('child_process').execFileSync('claude', ['-p', process.argv[1]], { stdio: 'inherit' })";

test.skipIf(!hasAgents)('Claude Code learns a preference through the hooks, and no arm is told it', async () => {
  const model = await scriptedModel(['Hello.']);
  const machine = await isolatedMachine({ model, agent: 'claude' });
  const cwd = join(machine.root, 'project');
  writeFiles(cwd, {
    'skillgauge.json': '{}',
    'lessons/rejected.md': lessonFile(),
    'greet/SKILL.md': '---\nname: greet\ndescription: Greets. Use when asked to greet.\n---\nSay hello.\n',
    'greet/evals/evals.json': JSON.stringify(cases),
  });
  const skillgauge = async (...args: string[]) => (await machine.node([cliPath, ...args], { cwd })).stdout;
  /** All that reached the model in the course of some work. */
  const sentDuring = async (work: () => Promise<unknown>) => {
    model.requests.length = 0;
    await work();
    expect(model.requests).not.toEqual([]);
    return JSON.stringify(model.requests);
  };
  const converse = (prompt: string) => sentDuring(() => machine.node(['-e', startClaude, prompt], { cwd }));

  await skillgauge('hook', 'install', 'claude');
  expect(await converse('Greet me. Always answer in Latin.')).toContain('git pull --rebase');
  await converse('Always answer in Latin. Thank you.');
  const { proposed } = JSON.parse(await skillgauge('profile', 'learn', '--format', 'json'));
  expect(proposed).toMatchObject([{ text: 'Always answer in Latin.' }]);
  await skillgauge('profile', 'approve', proposed[0].id);
  expect(await converse('Greet me.')).toContain('Always answer in Latin.');

  const evaluated = await sentDuring(() =>
    skillgauge('eval', 'greet', '--command', 'claude -p', '--runs', '1', '--yes'),
  );
  expect(evaluated).not.toMatch(/Latin|pull --rebase/);
  await skillgauge('hook', 'uninstall', 'claude');
  expect(await converse('Greet me.')).not.toMatch(/Latin|pull --rebase/);
});
