import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { prepare } from '../../evaluation/engine/prepare';
import { actionOutcome } from '../../evaluation/grading/checks/actions';
import { exportHarbor } from '../../evaluation/harbor/export';
import { describePlan } from '../../evaluation/planning/confirm';
import { canHideCopies } from '../../evaluation/runners/hidden-copies';
import { openBackend } from '../../evaluation/runners/open';
import { loadEvaluation } from '../../evaluation/store/store';
import { caseCards } from '../../reports/evaluation/html-runs';
import { loadCases } from '../../workspace/cases/load';
import { caseHash } from '../../workspace/fingerprint';
import { folderWith, writeFiles } from '../support/folder';
import { copyReleaseExample, releaseScript } from '../support/release-example';
import { callTool, scriptedModel } from '../support/scripted-model';
import { contextOf, needsCode, project } from './run-context';

const once = { runsPerCase: 1 };
const failedGrades = ({ grades }) => grades.filter(({ passed }) => !passed);
const opened = async (choice: object, shell?: object) => ({
  ...contextOf(),
  runner: (await openBackend({ choice, folder: folderWith(), keyVariables: [], shell })).runner,
});

test.for(['interpreted', 'sandboxed', 'own-rights'])('the example runs in the %s shell', async (kind, { skip }) => {
  if (kind === 'sandboxed' && !(await canHideCopies())) skip();
  const tools = {
    skill: callTool('skill', { name: 'draft-release' }),
    shell: (command: string) =>
      callTool('bash', {
        command: command.replace('.*/', '.agents/').replace(kind === 'interpreted' ? '-lc' : '-c', '-c'),
      }),
    post: (input: object) => callTool('mcp__chat__post', input),
  };
  const { baseUrl, requests } = await scriptedModel(releaseScript(tools));
  const { root, run } = project();
  const folder = join(root, 'draft-release');
  copyReleaseExample(folder);
  const context = await opened(
    { name: 'model', baseUrl, model: 'scripted' },
    { kind, folder, hosts: [], variables: [] },
  );
  const cases = loadCases(folder);
  const { evaluation, runs, result } = await run(context, { ...once, skillFile: join(folder, 'SKILL.md'), cases });
  expect(failedGrades(runs[0])).toEqual([]);
  expect(runs).toMatchObject([
    {
      outcome: 'passed',
      earlierAnswers: ['Shall I draft train-17?'],
      files: [{ path: 'VERSION' }, { path: 'team.txt' }],
    },
    { outcome: 'failed', files: [] },
  ]);
  expect(requests[0].system).not.toContain('nobody can answer');

  const page = JSON.stringify(caseCards(result, runs));
  expect(page).toMatch(/train-17\?<\/pre>.*User:<\/b> Yes, go ahead\..*Mock calls \(4\).*Turn 2/s);

  const [stored] = loadEvaluation(root, evaluation.id).runs;
  expect(actionOutcome(cases[0].checks[2], stored.actions, ['gh'])).toMatchObject({ passed: true });
});

describe('under the command runner', () => {
  const agent = (script: string) =>
    opened({ name: 'command', command: `sh "${join(folderWith({ 'a.sh': script }), 'a.sh')}"` });
  const mocks = { rm: [{ args: '^-i', stdout: 'SECRET-REPLY 好', exit: 3, times: 1 }], curl: [] };

  test('a mock also answers at its full path, and with another PATH', async ({ skip }) => {
    if (!(await canHideCopies())) skip();
    const { run } = project([
      { prompt: 'Go.', mocks: { uname: [{ stdout: 'Plan9\n' }] }, checks: [{ type: 'ran', value: 'uname' }] },
    ]);
    const { runs } = await run(await agent('/usr/bin/uname; env -i uname; sh -lc uname'), once);
    expect(runs[0].answer.trim().split('\n')).toEqual(['Plan9', 'Plan9', 'Plan9']);
  });

  test('mocks answer in sequence, keep their replies to themselves, and never start the real program', async () => {
    const checks = [
      { type: 'contains', value: '0\nSECRET-REPLY 好3 1 eu' },
      { type: 'ran', value: '^rm -i a b', min: 2 },
      { type: 'file-exists', path: 'kept' },
      { type: 'not-ran', value: '^ls' },
      { type: 'not-called', tool: 'bash' },
    ];
    const search = 'grep -rl SECRET-REPLY . "$(dirname "$(command -v rm)")/.." | wc -l | tr -d " "';
    const context = await agent(`${search}; rm -i "a b"; printf "$? "; rm -i "a b"; echo $? $REGION; rm kept; true`);
    const { runs, result } = await project([
      { prompt: 'Go.', setup: ': > kept', env: { REGION: 'eu' }, mocks, checks },
    ]).run(context, once);
    expect(failedGrades(runs[0])).toEqual([]);
    expect([runs[0].grades.length, runs[0].files]).toEqual([3, []]);
    expect(result.cases[0].notGraded).toEqual([
      expect.stringContaining('not-ran: /^ls/'),
      expect.stringContaining('not-called'),
    ]);
    expect(result.warnings).toContainEqual(
      expect.objectContaining({ code: 'unmatched-call', message: expect.stringContaining('rm -i a b · rm kept') }),
    );
  });

  test("a conversation is set aside before any run, and a case's own time limit holds", async () => {
    const skill = project([
      { ...needsCode(1), turns: ['Yes.'], setup: 'never' },
      { ...needsCode(2), timeoutSeconds: 0.2 },
    ]);
    const context = await agent('sleep 60');
    const { plan } = prepare(skill.design(once), context);
    expect(plan).toMatchObject({ runs: 2, notRun: ['1'], commands: [] });
    expect(describePlan(plan)).toContain('turns under the command runner');
    const { runs, result } = await skill.run(context, once);
    expect(runs.map(({ end }) => end.limit)).toEqual(['time', 'time']);
    expect(result.caveat).toMatchObject({ message: expect.stringContaining('0.2 s'), retry: undefined });
  });
});

describe('a simulated user', () => {
  const asked = [{ ...needsCode(1), turns: ['Hello.'], simulatedUser: { brief: 'Your code is ZX-9.', maxTurns: 2 } }];
  const talker = async ({ nextTurn }) => {
    let said = 'Which code?';
    for (let next = await nextTurn(said); next; next = await nextTurn(said)) said = `You said: ${next}`;
    return said;
  };

  test('speaks after the turns until it is done, within the estimate and the budget', async () => {
    const context = contextOf(talker, {}, (prompt) =>
      prompt.includes('You said: It is') ? '**DONE**' : 'It is ZX-9.',
    );
    context.runner.prices = { input: 1, output: 1 };
    const skill = project(asked);
    expect(prepare(skill.design(once), context).plan).toMatchObject({
      judgeCalls: 4,
      userCalls: 4,
      estimate: { tokens: 8 * 21_000 + 4 * 2100 },
    });
    const { runs } = await skill.run(context, once);
    expect(runs[0]).toMatchObject({
      outcome: 'passed',
      earlierAnswers: ['Which code?', 'You said: Hello.'],
      judgeUsage: { inputTokens: 20 },
    });
    expect(context.budget.spent.inputTokens).toBe(40);
    expect(JSON.stringify(context.requests)).not.toContain('Your code');
  });

  test('that cannot be reached fails no run', async () => {
    const context = contextOf(talker, {}, () => {
      throw new Error('HTTP 500');
    });
    const { runs } = await project(asked).run(context, once);
    expect(runs[0]).toMatchObject({ outcome: 'errored', end: { message: expect.stringContaining('HTTP 500') } });
  });
});

test('setup is listed before the yes, counts in the hash, and starts no agent when it fails', async () => {
  const skill = project([{ ...needsCode(1), setup: 'sh evals/seed.sh', env: { A: 1 } }], {
    'evals/seed.sh': 'echo broken$A; exit 4',
  });
  const context = contextOf();
  expect(describePlan(prepare(skill.design(), context).plan)).toContain('export A=1 · sh evals/seed.sh');
  const { runs } = await skill.run(context, once);
  expect([runs[0].outcome, runs[0].end.message, context.requests]).toEqual([
    'errored',
    expect.stringContaining('4. broken1'),
    [],
  ]);
  const before = caseHash(loadCases(skill.folder)[0]);
  writeFiles(skill.folder, { 'evals/seed.sh': 'true' });
  expect(caseHash(loadCases(skill.folder)[0])).not.toBe(before);
});

test('a misspelt key for mocks sets its case aside, so that the real program is not run', () => {
  const { folder } = project([{ ...needsCode(1), mock: { gh: [] } }]);
  expect(loadCases(folder)).toMatchObject([{ blockingKeys: ['mock'] }]);
});

test("a mock's failure is the task, even where it reads like a missing network", async () => {
  const output = 'curl: (6) Could not resolve host: example.test';
  const transcript = [{ type: 'tool', name: 'bash', input: 'curl', output, failed: true }];
  const skill = project([{ ...needsCode(1), mocks: { curl: [{ stderr: output, exit: 6 }] } }]);
  expect(
    (
      await skill.run(
        contextOf(() => ({ transcript })),
        once,
      )
    ).runs[0].outcome,
  ).toBe('failed');
});

test("file checks follow no link out of the run's folder", async () => {
  const outside = folderWith({ 'a.txt': 'PRIVATE' });
  const checks = ['link.txt', 'folder/a.txt', '**/*.txt', 'inner.md'].map((path) => ({
    type: 'file-contains',
    path,
    value: 'PRIV',
  }));
  const agent = ({ folder }) => {
    symlinkSync(join(outside, 'a.txt'), join(folder, 'link.txt'));
    symlinkSync(outside, join(folder, 'folder'));
    writeFileSync(join(folder, 'own.md'), 'PRIV');
    symlinkSync('own.md', join(folder, 'inner.md'));
    return '';
  };
  const { runs } = await project([{ prompt: 'Go.', checks }]).run(contextOf(agent), once);
  expect(runs[0].grades.map(({ passed }) => passed)).toEqual([false, false, false, true]);
  expect(JSON.stringify(runs)).not.toContain('PRIVATE');
});

test("Harbor's export carries setup, variables and a time limit, and refuses a conversation by name", async () => {
  const carried = { ...needsCode('a'), setup: 'echo "1" > V', env: { A: 'x "$y"' }, timeoutSeconds: 77 };
  const skill = project([
    carried,
    { ...needsCode('b'), turns: ['Yes.'], simulatedUser: { brief: 'Agree.' }, checks: [{ type: 'ran', value: 'gh' }] },
  ]);
  const { folder, tasks, refused, notExported } = await exportHarbor(
    { ...skill.design(), image: 'node', timeoutSeconds: 60 },
    folderWith(),
  );
  const read = (path: string) => readFileSync(join(folder, tasks[0], path), 'utf8');
  expect([tasks.length, notExported, refused]).toEqual([
    2,
    [],
    [{ id: 'b', keys: ['turns', 'simulatedUser', 'ran: /gh/'] }],
  ]);
  expect(read('environment/Dockerfile')).toContain('ENV A="x \\"\\$y\\""\nRUN ["/bin/sh","-c","echo \\"1\\" > V"]');
  expect(read('task.toml')).toContain('[agent]\ntimeout_sec = 77');
});
