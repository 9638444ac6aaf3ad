import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { shellOpener, whyNoSandbox } from '../../../evaluation/runners/shell/open';
import type { ShellRequest, ShellSetup } from '../../../evaluation/runners/shell/shell';
import { folderWith } from '../../support/folder';

const { signal } = new AbortController();
const lacksSandbox = !process.env.CI && (await whyNoSandbox('.')) !== undefined;

async function open(setup: Partial<ShellSetup> = {}, request: Partial<ShellRequest> = {}) {
  const opener = await shellOpener({ kind: 'sandboxed', folder: folderWith(), hosts: [], variables: [], ...setup });
  const shell = opener({ folder: folderWith(), forbidden: [], ...request });
  onTestFinished(() => shell.close());
  return { shell, run: async (command: string) => (await shell.exec(command, signal)).output };
}

function program(path: string, script: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`);
  chmodSync(path, 0o755);
}

async function serving(text: string) {
  const server = createServer((_, response) => response.end(text));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

afterEach(() => void vi.unstubAllEnvs());

describe.skipIf(lacksSandbox)('the sandboxed shell', () => {
  test('runs real programs, and keeps temporary files between commands', async () => {
    const { shell, run } = await open();
    await shell.write("out/名 'x'.js", "console.log('鹭', 6 * 7)\n", signal);
    expect(await run('node out/*.js > /tmp/kept; sleep 100 &')).toBe('');
    expect(await shell.read('/tmp/kept', signal)).toBe('鹭 42\n');
    expect(readdirSync(join(shell.folder, 'out'))).toEqual(["名 'x'.js"]);
    expect(await shell.exec('echo no >&2; exit 3', signal)).toEqual({ output: 'no\n', exitCode: 3 });
    expect((await run('seq 1000000')).length).toBe(240_000);
    expect(await run('kill -9 $$')).toContain('The shell ended');
    expect(await run('echo again')).toBe('again\n');
  });

  test('no tool reaches the home folder, the project or another run, by path or by link', async () => {
    const project = folderWith({ 'skillgauge.json': '{}', 'evals.json': 'forty-two' });
    const other = folderWith({ 'answer.txt': 'forty-two' });
    writeFileSync(join(homedir(), '.netrc'), 'forty-two');
    const secrets = [join(project, 'evals.json'), join(other, 'answer.txt'), join(homedir(), '.netrc')];
    const { shell, run } = await open({ folder: project });
    for (const [index, secret] of secrets.entries()) {
      symlinkSync(secret, join(shell.folder, `link${index}`));
      for (const path of [secret, `link${index}`]) await expect(shell.read(path, signal)).rejects.toThrow('No such');
      expect(await run(`cat '${secret}' link${index}`)).not.toContain('forty-two');
    }
    for (const [index, secret] of secrets.entries()) {
      for (const path of [secret, `link${index}`]) await shell.write(path, 'changed', signal).catch(() => undefined);
      expect(readFileSync(secret, 'utf8')).toBe('forty-two');
    }
  });

  test('gets the variables that are named and no others, and extra programs first on PATH', async () => {
    for (const name of ['DATABASE_URL', 'GRANTED', 'SKILLGAUGE_API_KEY']) vi.stubEnv(name, `value of ${name}`);
    const mocks = folderWith();
    program(join(mocks, 'git'), 'echo mocked');
    const setup = { variables: ['GRANTED', 'SKILLGAUGE_API_KEY'] };
    const { run } = await open(setup, { env: { REGION: 'eu' }, pathFolders: [mocks] });
    expect((await run('env')).match(/value of \w+/g)).toEqual(['value of GRANTED']);
    expect(await run('git; echo $REGION')).toBe('mocked\neu\n');
  });

  test("runs interpreters from the home folder and the project's environment, and hides their neighbours", async () => {
    const home = homedir();
    program(join(home, 'miniconda3/bin/snake'), `cat '${home}/miniconda3/lib/version'`);
    program(join(home, 'miniconda3/lib/version'), 'three');
    program(join(home, '.cargo/bin/crab'), 'echo crab');
    writeFileSync(join(home, '.cargo/credentials.toml'), 'forty-two');
    vi.stubEnv('PATH', `${home}/.cargo/bin:${home}:${process.env.PATH}`);
    const project = folderWith({ 'skillgauge.json': '{}', '.venv/pyvenv.cfg': '', '.venv/bin/x': '', 'demo/a': '' });
    symlinkSync(join(home, 'miniconda3/bin/snake'), join(project, '.venv/bin/python'));
    const { run } = await open({ folder: join(project, 'demo') });
    const output = await run(`python; crab; cat ~/.cargo/credentials.toml '${home}/.cargo/credentials.toml'`);
    expect(output).toContain('three\ncrab\n');
    expect(output).not.toContain('forty-two');
  });

  test('runs at the same time each reach their own hosts alone', async () => {
    const [a, b] = await Promise.all([serving('from a'), serving('from b')]);
    const shells = await Promise.all([open({}, { network: [a] }), open({ hosts: [b] }), open()]);
    const outputs = await Promise.all(shells.map(({ run }) => run(`curl -s http://${a}; curl -s http://${b}`)));
    expect(outputs.map((output) => output.match(/from \w/g))).toEqual([['from a'], ['from b'], null]);
  });

  test('cancelling ends the command', async () => {
    const { shell } = await open();
    await expect(shell.exec('sleep 100; touch late', AbortSignal.timeout(200))).rejects.toThrow();
    await shell.close();
    expect(existsSync(join(shell.folder, 'late'))).toBe(false);
  });
});

test("with the user's own rights the shell has their files and variables", async () => {
  vi.stubEnv('DATABASE_URL', 'mine');
  const { run } = await open({ kind: 'own-rights' });
  expect(await run(`cat '${folderWith({ a: 'file ' })}/a'; echo $DATABASE_URL`)).toBe('file mine\n');
});
