import { fork } from 'node:child_process';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from 'vscode-jsonrpc/node';
import { regradeStored } from '../../app/evaluation/regrade';
import { storedReport } from '../../app/evaluation/report';
import { QUESTION } from '../../app/requests';
import { prepare, prepareResume } from '../../evaluation/engine/prepare';
import { prepareRegrading, regrade, regradingWork } from '../../evaluation/engine/regrade';
import { resultFailsGate } from '../../evaluation/results/caveat';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { loadCases } from '../../workspace/cases/load';
import { contextOf, project } from '../engine/run-context';
import { cliPath } from '../support/cli';
import { folderWith } from '../support/folder';

const late = (checks, rest = {}) => ({
  id: 1,
  prompt: 'Count them.',
  files: ['in.txt', 'gone.txt'].map((path) => ({ path, content: 'x' })),
  checks,
  ...rest,
});
const LOOSE = [{ type: 'contains', value: '0 late' }];
const EXACT = [{ type: 'regex', value: String.raw`\b0 late` }];

async function evaluated(evals, { judge = undefined, link = false } = {}) {
  const made = project(evals);
  const agent = ({ folder, skillFolder }) => {
    writeFileSync(join(folder, 'out.txt'), skillFolder ? 'right' : 'wrong');
    rmSync(join(folder, 'gone.txt'));
    if (link) symlinkSync('out.txt', join(folder, 'link.txt'));
    return skillFolder ? '0 late invoices' : '10 late invoices';
  };
  const context = contextOf(agent, {}, judge);
  const { evaluation } = await made.run(context);
  const edit = (...cases) => writeFileSync(join(made.folder, 'evals/evals.json'), JSON.stringify({ evals: cases }));
  const again = (yes = true) => regradeStored({ skill: made.folder, yes }, context.conversation);
  return { ...made, context, evaluation, edit, again };
}

it('grades stored runs by a changed check, and lets nothing rest on the result', async () => {
  const { root, folder, design, context, evaluation, edit, again } = await evaluated([
    late(LOOSE),
    late(LOOSE, { id: 2 }),
  ]);
  await expect(again()).rejects.toThrow('No check or assertion has changed');
  edit(late(EXACT), late(EXACT, { id: 2, prompt: 'Another task.' }));
  expect(storedReport({ skill: folder }).regradable).toBe(true);
  const regraded = await again(false);
  expect(regraded.result).toMatchObject({
    difference: 1,
    caveat: { code: 'regraded' },
    regraded: { from: evaluation.id, leftOut: ['2'] },
  });
  const gain = { ...regraded.result, verdict: 'helps' };
  expect(['hurts', 'inconclusive'].map((gate) => resultFailsGate(gain, gate))).toEqual([false, true]);
  expect(loadEvaluation(root, evaluation.id)).toEqual(evaluation);
  expect(() => prepareResume(design(), regraded.evaluation, context, 1)).toThrow('no runs can be added');
  edit(late(EXACT));
  const next = prepare(design(), context);
  expect([next.plan.reused, next.evaluation.earlierLooks]).toEqual([0, undefined]);
});

it('refuses where the inputs have changed', async () => {
  const { edit, again } = await evaluated([late(LOOSE)]);
  edit(late(EXACT, { files: [] }));
  await expect(again()).rejects.toThrow('the stored runs did another task');
});

it('runs a command, once agreed, in the folder as the agent left it', async () => {
  const setup = 'echo 1 > made.txt';
  const { root, edit, again } = await evaluated([late(LOOSE, { setup })]);
  const run = 'test -f in.txt -a -f made.txt -a ! -e gone.txt && grep right out.txt';
  edit(late([{ type: 'command', run }], { setup }));
  await expect(again(false)).rejects.toThrow('Nothing was run');
  expect(listEvaluations(root)).toHaveLength(1);
  expect((await again()).result).toMatchObject({ with: { passed: 3 }, without: { failed: 3 } });
});

it.each([
  [{ type: 'file-not-exists', path: 'link.txt' }, 'errored'],
  [{ type: 'file-not-contains', path: '*.txt', value: 'none' }, 'errored'],
  [{ type: 'command', run: 'true' }, 'errored'],
  [{ type: 'file-contains', path: 'out.txt', value: 'right' }, 'passed'],
])('with a file that was not kept, %j is %s', async (check, outcome) => {
  const { edit, again } = await evaluated([late(LOOSE)], { link: true });
  edit(late([check]));
  const [run] = (await again()).evaluation.runs;
  expect([run.outcome, run.gradingError?.includes('not kept: link.txt')]).toEqual([
    outcome,
    outcome === 'errored' || undefined,
  ]);
});

it('asks the judge about the new assertion alone', async () => {
  const judge = () => ({ grades: [{ quote: 'late', passed: true }] });
  const made = await evaluated([late(LOOSE, { assertions: ['It counts'] })], { judge });
  const { context, evaluation, folder } = made;
  made.edit(late(LOOSE, { assertions: ['It is brief', { text: 'It counts', weight: 2 }] }));
  context.questions.length = 0;
  const regrading = prepareRegrading(evaluation, loadCases(folder), { ...made, judge: context.judge });
  expect(regradingWork(regrading).judgeCalls).toBe(6);
  const { runs } = await regrade(regrading, { ...context, related: undefined });
  expect(runs[0].grades.slice(1)).toMatchObject([{ text: 'It is brief' }, { text: 'It counts', weight: 2 }]);
  expect(context.questions.map((question) => question.split('Statements:\n')[1])).toEqual(
    Array(6).fill('1. It is brief'),
  );
});

it("serves the editor's requests", async () => {
  const { folder: skill, edit } = await evaluated([late(LOOSE)]);
  edit(late([{ type: 'command', run: 'grep right out.txt' }]));
  const asked = [];
  const send = (name, request) => {
    const home = folderWith();
    const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, SKILLGAUGE_DISCOVER: '' };
    const child = fork(cliPath, ['--editor-child'], { env, execArgv: [] });
    onTestFinished(() => void child.kill());
    const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
    connection.onRequest(QUESTION, ({ detail }) => asked.push(detail) && 'yes');
    connection.listen();
    return connection.sendRequest(name, { skill, ...request });
  };
  expect(await send('renderedReport', { format: 'html', inEditor: true })).toContain('data-action="regrade"');
  expect(await send('regradeStored', {})).toMatchObject({ result: { difference: 1 } });
  expect(asked).toEqual([expect.stringContaining('grep right out.txt')]);
  expect(await send('readOutputFile', { case: '1', arm: 'with', run: 1, path: 'out.txt' })).toMatchObject({
    text: 'right',
  });
});
