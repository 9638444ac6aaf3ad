import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  CancellationTokenSource,
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
} from 'vscode-jsonrpc/node';
import { MODEL, QUESTION } from '../../app/requests';
import { projectFiles, SKILL } from '../improvement/project';
import { cliPath } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { repositoryWith } from '../support/repository';
import { callTool, scriptedModel } from '../support/scripted-model';

const skillWith = (evals: object[]) =>
  folderWith({
    'SKILL.md': '---\nname: demo\ndescription: Use for sums.\n---\n\nAdd the second column.\n',
    'evals/evals.json': JSON.stringify({ evals }),
  });
const SUM = { prompt: 'Sum it.', checks: [{ type: 'contains', value: '42' }] };
const EDITOR_MODEL = { runner: 'vscode', model: 'any', sandbox: 'interpreted', concurrency: 1 };

/** The editor's end of the channel. It takes the first choice of every question. */
function startChild(env = {}) {
  const home = folderWith();
  const child = fork(cliPath, ['--editor-child'], {
    env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, SKILLGAUGE_DISCOVER: '', ...env },
    execArgv: [],
  });
  onTestFinished(() => void child.kill());
  const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  const asked: string[] = [];
  connection.onRequest(QUESTION, ({ message, detail, choices: [first] }) => {
    asked.push(`${first.label} ${message} ${detail}`);
    return first.id;
  });
  connection.listen();
  return { child, connection, asked };
}

test('first use offers what is found, and the built agent works its shell on it', async () => {
  const sum = callTool('bash', { command: `echo '[40,2]' | gzip | zcat | jq add | sed 's/^/=/' > sum; cat sum` });
  const model = await scriptedModel(({ toolResults }) => toolResults[0] ?? sum);
  const { child, connection, asked } = startChild({ SKILLGAUGE_DISCOVER: model.baseUrl });
  const { result } = await connection.sendRequest('evaluate', { skill: skillWith([SUM]), runs: 1 });
  expect(result).toMatchObject({ with: { passed: 1 }, without: { passed: 1 } });
  expect(asked).toEqual([
    expect.stringContaining(`scripted (${model.baseUrl})`),
    expect.stringContaining('own fresh folder'),
  ]);
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('saves the bytes of an export in the place of an earlier file', async () => {
  const path = join(folderWith({ 'report.bin': 'earlier and longer' }), 'report.bin');
  await startChild().connection.sendRequest('saveFile', { path, base64: Buffer.of(0, 255).toString('base64') });
  expect([...readFileSync(path)]).toEqual([0, 255]);
});

test('an error brings its remedy as data, and names no flag', async () => {
  const request = { skill: skillWith([{ prompt: 'Sum it.' }]), command: 'node -v' };
  const error = await startChild()
    .connection.sendRequest('evaluate', request)
    .catch((failure) => failure);
  expect(error).toMatchObject({ message: expect.not.stringContaining('--'), data: { code: 'choose-judge' } });
});

test("a cancelled evaluation on the editor's model is finished by its remedy", async () => {
  const request = { skill: skillWith([SUM]), runs: 2, ...EDITOR_MODEL };
  const answer = { parts: [{ type: 'text', text: '42' }] };
  const [first, source] = [startChild().connection, new CancellationTokenSource()];
  first.onNotification('progress', ({ done }) => done === 1 && source.cancel());
  let answers = 0;
  first.onRequest(MODEL, () => (answers++ < 2 ? answer : new Promise(() => {})));
  const { data } = await first.sendRequest('evaluate', request, source.token).catch((failure) => failure);
  expect(data.code).toBe('resume');
  const second = startChild().connection;
  second.onRequest(MODEL, () => answer);
  const { result } = await second.sendRequest('evaluate', { ...request, resume: true, id: data.id });
  expect(result).toMatchObject({ id: data.id, with: { passed: 2 }, without: { passed: 2 } });
});

test('a lesson is written and found by words that look like a flag, and the profile needs no request', async () => {
  const [{ connection }, folder] = [startChild(), repositoryWith({ 'notes.md': '' })];
  const path = await connection.sendRequest('newLesson', { folder, title: '--force is refused' });
  expect(await connection.sendRequest('listLessons', { folder, query: '--force' })).toMatchObject({
    lessons: [{ path }],
  });
  const { token } = new CancellationTokenSource();
  expect(await connection.sendRequest('readProfile', undefined, token)).toMatchObject({ lines: [], queued: 0 });
});

test('an edit is tested against the last commit, and its loop is shown and exported', async () => {
  const [{ connection }, root] = [startChild(), repositoryWith(projectFiles())];
  const [path, candidate] = [join(root, 'skills/sums'), join(root, SKILL)];
  const { loops } = await connection.sendRequest('improveSkills', { path, candidate, command: 'node -v' });
  expect(loops).toMatchObject([{ attempts: [{ objection: { code: 'unchanged' } }] }]);
  const { cards } = await connection.sendRequest('renderAttempts', { path, ids: [loops[0].id] });
  expect(cards).toMatchObject([{ branch: 'skillgauge/improve-sums' }]);
  expect(await connection.sendRequest('exportAttempts', { path })).toMatch(/^timestamp\tcommit/);
});

test('a changed skill is set against a branch on two runners, after one question', async () => {
  const text = '---\nname: demo\ndescription: Use for sums.\n---\n\nAdd the second column.\n';
  const root = repositoryWith({ 'demo/SKILL.md': text, 'demo/evals/evals.json': JSON.stringify({ evals: [SUM] }) });
  writeFiles(root, { 'demo/notes.md': 'Round to cents.' });
  const { connection, asked } = startChild();
  const [{ ref }] = await connection.sendRequest('listRevisions', { folder: root });
  const request = {
    paths: [root],
    against: ref,
    runs: 1,
    runners: [{ command: 'node -v' }, { command: 'node -p 42' }],
  };
  const { page, rows } = await connection.sendRequest('evaluateBatchWithPage', request);
  expect(asked).toEqual([expect.stringMatching(/Make 4 runs.*node -v.*node -p 42/s)]);
  expect(page).toContain('Skills against main');
  const report = { skill: rows[1].file, id: rows[1].id, format: 'html' };
  expect(await connection.sendRequest('renderedReport', report)).toContain('No regression since main was found');
});

test('a child that is asked again scores the library as it is by then', async () => {
  const script = (flag: string) => ({
    'sums/scripts/total.py': `import argparse\np = argparse.ArgumentParser()\np.add_argument("${flag}")\np.parse_args()\n`,
  });
  const folder = folderWith({
    'sums/SKILL.md': '---\nname: sums\ndescription: Use for sums.\n---\n\nRun `python3 scripts/total.py --column 2`.\n',
    ...script('--column'),
  });
  const request = { folder, roots: [folder], user: false, workspace: false, score: true };
  const list = async ({ connection }) => (await connection.sendRequest('listLibrary', request)).skills;
  const kept = startChild();
  const before = await list(kept);
  writeFiles(folder, script('--header'));
  const after = await list(kept);
  expect(after).not.toEqual(before);
  expect(after).toEqual(await list(startChild()));
});
