import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { better, checkoutOf, commitsOn, original, projectFiles, reworded, SKILL, textOn } from './project';

/** The built command, a real program as the agent, and no model. */
function trying(root: string) {
  const scratch = folderWith({ 'runs.log': '' });
  const runner = [
    '--runner',
    'command',
    '--command',
    `sh "${resolve('test/improvement/agent.sh')}" "${scratch}/runs.log"`,
  ];
  const call = (...args: string[]) => skillgauge(['improve', 'skills/sums', ...runner, ...args], { cwd: root });
  return {
    call,
    runs: () => readFileSync(join(scratch, 'runs.log'), 'utf8').split('\n').length - 1,
    async candidate(text: string | Uint8Array, ...args: string[]) {
      writeFiles(scratch, { 'new.md': text });
      const result = await call('--candidate', join(scratch, 'new.md'), '--yes', '--format', 'json', ...args);
      return { ...result, card: result.stdout && JSON.parse(result.stdout) };
    },
  };
}

test('keeps a better candidate as one commit with its evidence, and leaves a dirty checkout alone', async () => {
  const root = repositoryWith(projectFiles(1));
  writeFiles(root, { 'notes.md': 'staged\n' });
  gitIn(root, 'add', 'notes.md');
  writeFiles(root, { 'notes.md': 'unstaged\n', [SKILL]: reworded, 'new.txt': 'untracked' });
  const before = checkoutOf(root);

  const { card, exitCode, stderr } = await trying(root).candidate(
    `\uFEFF${better.replaceAll('\n', '\r\n')}`,
    '--runs',
    '5',
  );

  expect(exitCode).toBe(0);
  expect(stderr).toContain('leaves out what is not committed: SKILL.md');
  expect(card).toMatchObject({ branch: 'skillgauge/improve-sums', rounds: [{ decision: 'kept', ruling: 'verified' }] });
  expect(checkoutOf(root)).toEqual(before);
  expect(commitsOn(root, card.branch)).toBe(1);
  expect(textOn(root, card.branch)).toBe(better);
  expect(gitIn(root, 'diff', '--name-only', `main..${card.branch}`)).toBe(SKILL);
  const message = gitIn(root, 'log', '-1', '--format=%B', card.branch).replaceAll('\n', ' ');
  expect(message).toContain('passed 5/5 runs and the old 0/5');
  expect(message).toContain('p = 0.004');
  expect(message).not.toContain('agent.sh');
});

test('reverts a rewording, answers a repeat from the same runs, and asks more of each new attempt', async () => {
  const root = repositoryWith(projectFiles(1));
  const { candidate, runs } = trying(root);
  const first = await candidate(reworded, '--runs', '2', '--rounds', '1');
  expect(first.exitCode).toBe(1);
  expect(first.stderr).toContain('not even the clearest gain');
  expect(first.card.rounds).toMatchObject([
    { decision: 'reverted', reason: expect.stringContaining('No measurable change') },
  ]);
  expect(commitsOn(root, first.card.branch)).toBe(0);

  const repeat = await candidate(`${reworded}\n`, '--runs', '2');
  expect(repeat.card.rounds[0]).toMatchObject({ decision: 'reverted', trial: { repeats: first.card.rounds[0].at } });
  expect(runs()).toBe(4);

  const again = await candidate(reworded, '--runs', '2', '--fresh');
  expect([first, again].map(({ card }) => card.rounds[0].trial.level)).toEqual([0.04, expect.closeTo(0.005, 6)]);
  expect(gitIn(root, 'branch', '--list', 'skillgauge/*').trim()).toBe('skillgauge/improve-sums');

  const { stdout } = await skillgauge(['attempts', '--format', 'tsv'], { cwd: root });
  expect(stdout.split('\n').filter((row) => row.includes('\trevert\t'))).toHaveLength(3);
});

test('refuses a leak before any run, with no question about cost', async () => {
  const root = repositoryWith(projectFiles(1));
  writeFiles(root, { [SKILL]: `${better}\nIt is 7000.25.\n` });
  const { candidate, runs } = trying(root);
  const { card, stderr } = await candidate(readFileSync(join(root, SKILL)));
  expect(card.rounds).toMatchObject([{ decision: 'reverted', reason: expect.stringContaining('expected answer') }]);
  expect(stderr).not.toMatch(/\d+ runs? of/);
  expect(runs()).toBe(0);
  expect(textOn(root, card.branch)).toBe(original);
});

test('runs nothing and leaves nothing without a yes', async () => {
  const root = repositoryWith({ ...projectFiles(2), 'new.md': better });
  const { call, runs } = trying(root);
  const { exitCode, stderr } = await call('--candidate', 'new.md');
  expect([exitCode, runs()]).toEqual([2, 0]);
  expect(stderr).toMatch(/Make 40 run.*--yes/s);
  expect(JSON.parse((await call('--candidate', 'new.md', '--plan')).stdout)).toMatchObject({ cases: 2, runs: 40 });
  expect(gitIn(root, 'branch').trim()).toBe('* main');
  expect((await call('--yes')).stderr).toContain('no model to propose changes');
});

test('makes a repository only when told to, and follows a link to the real skill', async () => {
  const home = folderWith(projectFiles(1));
  const root = folderWith({ 'skills/.keep': '' });
  symlinkSync(join(home, 'skills/sums'), join(root, 'skills/sums'));
  const { candidate } = trying(root);
  expect(await candidate(better)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('not in a git repos') });
  expect((await candidate(better, '--init', '--plan')).stderr).toContain('A plan makes nothing');
  expect(existsSync(join(home, 'skills/sums/.git'))).toBe(false);

  const { card } = await candidate(better, '--init', '--runs', '5');
  expect(gitIn(join(home, 'skills/sums'), 'show', `${card.branch}:SKILL.md`)).toBe(better.trimEnd());
  expect(gitIn(join(home, 'skills/sums'), 'status', '--porcelain')).toBe('');
});
