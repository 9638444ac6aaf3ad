import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buildSync } from 'esbuild';
import { execa, execaSync } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findProgram, splitCommand } from '../../workspace/command-line';
import { runProcess } from '../../workspace/process';
import { folderWith } from '../support/folder';

const node = (code: string) => [process.execPath, '-e', code];
const patiently = { timeout: 60_000 };
const isAlive = (pid: number) =>
  /^[^Z]/.test(execaSync('ps', ['-o', 'stat=', '-p', String(pid)], { reject: false }).stdout.trim());

/** Ignores SIGTERM, and has one child in its own group and one in a new session, as agents' shells are. */
const FAMILY = `
  process.on('SIGTERM', () => {});
  const pids = [false, true].map((detached) => require('child_process').spawn('sleep', ['300'], { detached }).pid);
  require('fs').writeFileSync('pids.tmp', JSON.stringify([process.pid, ...pids]));
  require('fs').renameSync('pids.tmp', 'pids');`;

async function familyIn(cwd: string): Promise<number[]> {
  await vi.waitUntil(() => existsSync(join(cwd, 'pids')), patiently);
  const pids = JSON.parse(readFileSync(join(cwd, 'pids'), 'utf8'));
  expect(pids.filter(isAlive)).toHaveLength(3);
  return pids;
}

describe('splitCommand', () => {
  test.each([
    ['  node  agent.mjs ', ['node', 'agent.mjs']],
    ['"C:\\Program Files\\a.cmd" C:\\x\\y.js', ['C:\\Program Files\\a.cmd', 'C:\\x\\y.js']],
    [`sh -c 'a | b "c"' --name="two words" ""`, ['sh', '-c', 'a | b "c"', '--name=two words', '']],
  ])('%s', (line, argv) => expect(splitCommand(line)).toEqual(argv));

  test.each([
    ['node "agent.mjs', /quote is not closed/],
    ['a | b', /No shell reads/],
    ['a 2>&1', /No shell reads/],
    [' ', /empty/],
  ])('refuses %j', (line, message) => expect(() => splitCommand(line)).toThrow(message));
});

test('a program is an executable file in an absolute folder of PATH', () => {
  const [first, second] = [folderWith({ agent: '' }), folderWith({ agent: '' })];
  chmodSync(join(second, 'agent'), 0o755);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('PATH', `${first}:${second}`);
  expect(findProgram('agent')).toBe(join(second, 'agent'));
  vi.stubEnv('PATH', relative('.', second));
  expect(findProgram('agent')).toBeUndefined();
  expect(findProgram('./agent', second)).toBe(join(second, 'agent'));
});

describe('runProcess', () => {
  const run = (argv: string[], more = {}) => runProcess({ argv, cwd: folderWith(), timeoutMs: 60_000, ...more });

  test('gives input, and takes both outputs and the exit code', async () => {
    const result = await run(['sh', '-c', 'cat; echo oops >&2; exit 3'], { input: '你好'.repeat(50_000) });
    expect(result).toEqual({ end: { kind: 'exited', code: 3 }, stdout: '你好'.repeat(50_000), stderr: 'oops\n' });
  });

  test('a program may ignore its input', async () => {
    expect((await run(['echo', 'hi'], { input: 'x'.repeat(2e6) })).stdout).toBe('hi\n');
  });

  test('names a missing program', async () => {
    expect((await run(['no-such-program'])).end).toEqual({
      kind: 'not-started',
      message: expect.stringContaining('no-such-program'),
    });
  });

  test('caps endless output', async () => {
    const { end, stdout } = await run(['yes'], { maxOutputBytes: 1000 });
    expect([end.kind, stdout.length]).toEqual(['too-much-output', 1000]);
  });

  test('times out', async () => {
    expect((await run(['sleep', '300'], { timeoutMs: 50 })).end.kind).toBe('timed-out');
  });

  test('hands over each line, the unfinished last one too', async () => {
    const lines: string[] = [];
    await run(['printf', 'a\\nb\\nc'], { onLine: (line: string) => void lines.push(line) });
    expect(lines).toEqual(['a', 'b', 'c']);
  });

  test('what a finished program left in the background is ended', async () => {
    const { stdout } = await run(['sh', '-c', 'sleep 300 & echo $!']);
    await vi.waitUntil(() => !isAlive(Number(stdout)), patiently);
  });

  test('cancelling ends the whole tree', async () => {
    const cwd = folderWith();
    const controller = new AbortController();
    const running = run(node(FAMILY), { cwd, signal: controller.signal });
    const pids = await familyIn(cwd);
    controller.abort(new Error('cancelled'));
    await expect(running).rejects.toThrow('cancelled');
    await vi.waitUntil(() => !pids.some(isAlive), patiently);
  });

  test('nothing lives on after a SIGKILL of the caller', async () => {
    const cwd = folderWith();
    const request = JSON.stringify({ argv: node(FAMILY), cwd, timeoutMs: 300_000 });
    buildSync({
      stdin: { contents: `import { runProcess } from './workspace/process'; runProcess(${request});`, resolveDir: '.' },
      bundle: true,
      platform: 'node',
      outfile: join(cwd, 'caller.cjs'),
    });
    const caller = execa(process.execPath, ['caller.cjs'], { cwd, reject: false });
    const pids = await familyIn(cwd);
    caller.kill('SIGKILL');
    await vi.waitUntil(() => !pids.some(isAlive), patiently);
  });
});
