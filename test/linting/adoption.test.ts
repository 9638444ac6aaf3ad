import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { explainRule } from '../../app/linting/explain-rule';
import { lintSkills } from '../../app/linting/lint-skills';
import { RULE_IDS } from '../../rubric/rules/ids';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';

const skill = (name, ...lines) =>
  `---\nname: ${name}\ndescription: Totals invoices. Use when the user asks for a sum.\n---\n\nAmounts are in cents, and every month has one file of its own.\n\n${lines.join('\n')}\n`;
const GONE = '1. Read [the rates](references/gone.md).';
const FILES = {
  'skillgauge.json': '{ "baseline": "known.json" }',
  'a/SKILL.md': skill('a', GONE),
  'b/SKILL.md': skill('b', GONE),
  'c/SKILL.md': skill('c', GONE),
};
const lint = (path, request = {}) => lintSkills({ paths: [path], hosts: [], cache: false, ...request });
const record = (path) => lint(path, { updateBaseline: true });
const linted = async (path, request) =>
  [...(await lint(path, { baseline: false, ...request })).reports.keys()].map((file) => basename(dirname(file)));
const brokenLines = async (path) =>
  [...(await lint(path)).reports.values()].flatMap(({ findings }) =>
    findings.filter(({ rule }) => rule === 'broken-path').map(({ line }) => line),
  );

describe('a baseline', () => {
  test.each([
    ['moved and renumbered', skill('a', '1. Count the rows.', GONE.replace('1', '2')), []],
    ['saved on Windows', `\uFEFF${skill('a', GONE).replaceAll('\n', '\r\n')}`, []],
    ['joined by another', skill('a', '1. Read [more](references/more.md).', GONE), [8]],
    ['replaced by another', skill('a', GONE.replace('gone', 'lost')), [8]],
    ['repeated', skill('a', GONE, GONE), [expect.any(Number)]],
  ])('with a finding %s', async (_, text, lines) => {
    const root = folderWith(FILES);
    await record(root);
    writeFiles(root, { 'a/SKILL.md': text });
    expect(await brokenLines(root)).toEqual(lines);
  });

  test('keeps the skills that an update does not lint, and forgets deleted ones', async () => {
    const root = folderWith(FILES);
    await record(root);
    rmSync(join(root, 'c'), { recursive: true });
    await record(join(root, 'a'));
    const { version, skills } = JSON.parse(readFileSync(join(root, 'known.json'), 'utf8'));
    expect([version, Object.keys(skills)]).toEqual([1, ['a', 'b']]);
  });

  test('merges where branches fix neighbouring skills', async () => {
    const root = repositoryWith(FILES);
    const commit = async () => {
      await record(root);
      gitIn(root, 'add', '.');
      gitIn(root, 'commit', '--message=Record');
    };
    await commit();
    for (const name of ['b', 'c']) {
      gitIn(root, 'switch', '--create', name, 'main');
      writeFiles(root, { [`${name}/SKILL.md`]: skill(name) });
      await commit();
    }
    gitIn(root, 'merge', 'b', '--message=Merge');
    await record(root);
    expect(gitIn(root, 'status', '--porcelain')).toBe('');
  });

  test.each([
    ['{ "name": "another file" }', /known\.json:1/],
    ['{ "version": 2, "skills": {} }', /version/],
    ['{\n<<<<<<< HEAD\n', /merge conflict/],
  ])('that holds %j is refused and kept', async (text, message) => {
    const root = folderWith({ ...FILES, 'known.json': text });
    await expect(record(root)).rejects.toThrow(message);
    expect(readFileSync(join(root, 'known.json'), 'utf8')).toBe(text);
  });
});

test('a skill has changed when any file of its folder has', async () => {
  const root = repositoryWith({ ...FILES, 'b/说明.md': '', 'ab/SKILL.md': skill('ab'), '.gitignore': '*.log' });
  writeFiles(root, { 'a/run.log': '', 'README.md': '' });
  expect(await linted(root, { changedSince: 'HEAD' })).toEqual([]);
  rmSync(join(root, 'b/说明.md'));
  writeFiles(root, { 'a/scripts/new.py': '' });
  expect(await linted(root, { changedSince: 'HEAD' })).toEqual(['a', 'b']);
  gitIn(root, 'commit', '--all', '--message=Remove');
  expect(await linted(root, { changedSince: 'HEAD' })).toEqual(['a']);
  expect(await linted(join(root, 'b'), { changedSince: 'HEAD~1' })).toEqual(['b']);
  await expect(linted(root, { changedSince: 'nowhere' })).rejects.toThrow('has no commit `nowhere`');
});

test('any file or subfolder of a skill stands for it', async () => {
  const root = folderWith({ ...FILES, 'a/scripts/deep/total.py': '', 'README.md': '' });
  expect(await linted(join(root, 'a/scripts/deep/total.py'))).toEqual(['a']);
  expect(await linted(join(root, 'a/scripts'))).toEqual(['a']);
  await expect(linted(join(root, 'README.md'))).rejects.toThrow('belongs to no skill');
});

test('every rule is explained, and a misspelt one is suggested', () => {
  for (const id of RULE_IDS) expect(explainRule({ id }).why).not.toBe('');
  expect(() => explainRule({ id: 'broken-paht' })).toThrow('Did you mean `broken-path`?');
});

test('the command records a baseline, fails on what is new, and explains it', async () => {
  const cwd = repositoryWith({ 'a/SKILL.md': skill('a', GONE), 'b/SKILL.md': skill('b', GONE) });
  const run = (...args) => skillgauge(['lint', '--baseline', 'known.json', '--format', 'json', ...args], { cwd });
  expect(await run()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--update-baseline') });
  expect(await run('--update-baseline')).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Recorded') });
  writeFiles(cwd, { 'a/SKILL.md': skill('a', GONE, GONE.replace('gone', 'lost')) });
  const { exitCode, stdout } = await run('--changed', '.');
  const [{ path, findings }, ...others] = JSON.parse(stdout).skills;
  expect([exitCode, path, others]).toEqual([1, 'a/SKILL.md', []]);
  expect(findings.filter(({ rule }) => rule === 'broken-path')).toMatchObject([{ line: 9 }]);
  expect((await skillgauge(['explain', 'broken-path'])).stdout).toMatch(/^broken-path \(\w+.*\nReported/s);
});
