import { chmodSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { githubAnnotations } from '../../cli/linting/formats/github';
import { sarifLog } from '../../cli/linting/formats/sarif';
import { lintText } from '../../cli/linting/formats/text';
import { printable } from '../../cli/terminal-text';
import { skillgauge } from '../support/cli';
import { corpus, hasCorpus } from '../support/corpus';
import { folderWith, writeFiles } from '../support/folder';

const skill = (name: string, body = 'Notes on tides.\n', more = '') =>
  `---\nname: ${name}\ndescription: Explains tide tables. Use when the user asks about tides or harbours.\n${more}---\n\n${body}`;
const linked = 'See [the notes](references/notes.md).\n';

async function lint(cwd: string, ...args: string[]) {
  const { stdout, exitCode } = await skillgauge(['lint', ...args, '--format', 'json'], { cwd });
  const { skills } = JSON.parse(stdout) as { skills: { path: string; findings: { rule: string }[] }[] };
  const rules = Object.fromEntries(skills.map(({ path, findings }) => [path, findings.map(({ rule }) => rule)]));
  return { skills, rules, exitCode };
}

test('JSON has the path, the score and each finding on its words', async () => {
  const { skills, exitCode } = await lint(folderWith({ '.claude/skills/a/SKILL.md': skill('a', linked) }));
  const finding = { rule: 'broken-path', severity: 'error', line: 6, column: 17, endLine: 6, endColumn: 36 };
  const score = { outOf: 65, dimensions: { 'failure-modes': { points: 12, outOf: 12 } } };
  expect(skills).toMatchObject([{ path: '.claude/skills/a/SKILL.md', score, findings: [finding] }]);
  expect(exitCode).toBe(1);
});

test('the cache follows the text, the files and the settings, and survives damage', async () => {
  // An absent file is looked for up to the repository's root. Above this one, other tests change the listing.
  const root = folderWith({ '.git/HEAD': '', 'skillgauge.json': '{}', 'a/SKILL.md': skill('a', linked) });
  const cache = folderWith();
  const run = async () => (await skillgauge(['lint'], { cwd: root, env: { SKILLGAUGE_CACHE_DIR: cache } })).stdout;
  expect(await run()).toContain('broken-path');
  const entries = readdirSync(join(cache, 'lint')).map((name) => join(cache, 'lint', name));
  const entry = entries.find((path) => readFileSync(path, 'utf8').includes('broken-path')) ?? '';
  writeFileSync(entry, readFileSync(entry, 'utf8').replace('broken-path', 'from-the-cache'));
  expect(await run()).toContain('from-the-cache');
  writeFiles(root, { 'a/references/notes.md': '# Ebb' });
  expect(await run()).toContain('0 errors, 0 warnings');
  writeFiles(root, { 'a/SKILL.md': skill('a', linked.replace('.md', '.md#ebb')) });
  expect(await run()).toContain('0 errors, 0 warnings');
  writeFiles(root, { 'a/references/notes.md': '# Flood' });
  expect(await run()).toContain('#ebb');
  rmSync(join(root, 'a/references'), { recursive: true });
  writeFileSync(entry, '{"key');
  expect(await run()).toContain('1 error');
  writeFiles(root, { 'skillgauge.json': '\uFEFF{ "rules": { "broken-path": "info" }, } // mine\r\n' });
  expect(await run()).toContain('0 errors, 0 warnings, 1 info');
});

test('settings ignore skills, and --fail-on sets the gate', async () => {
  const root = folderWith({
    'skillgauge.json': JSON.stringify({ ignore: ['./vendor/'], rules: { 'broken-path': 'warning' } }),
    'vendor/b/SKILL.md': 'broken',
    'a/SKILL.md': skill('a', linked),
  });
  expect(await lint(root)).toMatchObject({ skills: [{ path: 'a/SKILL.md' }], exitCode: 0 });
  expect((await lint(root, '--fail-on', 'warning')).exitCode).toBe(1);
});

test('--host changes the findings, with the path before or after it', async () => {
  const root = folderWith({ 'a/SKILL.md': skill('a', undefined, 'argument-hint: x\n'), 'b/SKILL.md': 'broken' });
  expect((await lint(root, '--host', 'Claude Code', 'a')).rules).toEqual({ 'a/SKILL.md': [] });
  expect((await lint(root, 'a', '--host', 'codex', 'claude.ai')).exitCode).toBe(1);
});

test('--fix repairs the frontmatter and keeps the line ends', async () => {
  const clean = skill('a').replaceAll('\n', '\r\n');
  const root = folderWith({ 'a/SKILL.md': `\r\n${clean}` });
  expect(await lint(root, '--fix')).toMatchObject({ rules: { 'a/SKILL.md': [] }, exitCode: 0 });
  expect(readFileSync(join(root, 'a/SKILL.md'), 'utf8')).toBe(clean);
});

test('a missing skill is a finding, unless a comment silences it', async () => {
  const uses = 'metadata:\n  uses: gone\n';
  const root = folderWith({
    'a/SKILL.md': skill('a', undefined, uses),
    'b/SKILL.md': skill('b', '<!-- skillgauge-disable-file missing-skill -->\nSome notes.', uses),
  });
  expect((await lint(root)).rules).toEqual({ 'a/SKILL.md': ['missing-skill'], 'b/SKILL.md': [] });
  writeFiles(root, { 'gone/SKILL.md': skill('gone') });
  expect((await lint(root, 'a')).rules).toEqual({ 'a/SKILL.md': [] });
});

test('a link to an absent skill is one finding', async () => {
  const root = folderWith({ 'a/SKILL.md': skill('a', 'Follow [the other skill](../other/SKILL.md).') });
  expect((await lint(root)).rules).toEqual({ 'a/SKILL.md': ['broken-path'] });
});

test('bad input gets one finding each under a small heap, and the other skills are still linted', async () => {
  const root = folderWith({
    'huge/SKILL.md': skill('huge', 'word '.repeat(8_000_000)),
    'binary/SKILL.md': Uint8Array.from({ length: 4096 }, (_, index) => (index * 37) % 256),
    'quotes/SKILL.md': skill('quotes', `${'>'.repeat(20_000)} a`),
    'lists/SKILL.md': skill('lists', `${'- '.repeat(20_000)}a`),
    'brackets/SKILL.md': skill('brackets', `${'['.repeat(20_000)}a${']'.repeat(20_000)}`),
    'stars/SKILL.md': skill('stars', `${'*'.repeat(20_000)}a${'*'.repeat(20_000)}`),
    'sound/SKILL.md': skill('sound'),
  });
  symlinkSync(root, join(root, 'loop'), 'junction');
  symlinkSync(join(folderWith({ 'linked/SKILL.md': skill('linked') }), 'linked'), join(root, 'linked'), 'junction');
  const env = { NODE_OPTIONS: '--max-old-space-size=512' };
  const { skills } = JSON.parse((await skillgauge(['lint', '--format', 'json'], { cwd: root, env })).stdout);
  const counts = skills.map(
    ({ path, findings }: { path: string; findings: [] }) => `${path.split('/')[0]} ${findings.length}`,
  );
  expect(counts).toEqual(['binary 1', 'brackets 1', 'huge 1', 'linked 0', 'lists 1', 'quotes 1', 'sound 0', 'stars 1']);
});

test.skipIf(process.platform === 'win32')('a folder that cannot be read is one finding', async () => {
  const root = folderWith({ 'shut/SKILL.md': skill('shut'), 'sound/SKILL.md': skill('sound') });
  chmodSync(root, 0o755);
  chmodSync(join(root, 'shut'), 0);
  // Root reads anything, so the command gives that up once its code is loaded.
  const drop = `const fs=require('fs'),list=fs.readdirSync;fs.readdirSync=(...all)=>{const was=process.geteuid();if(!was)process.seteuid(65534);try{return list(...all)}finally{process.seteuid(was)}}`;
  const env = { NODE_OPTIONS: `--require "${join(folderWith({ 'drop.cjs': drop }), 'drop.cjs')}"` };
  const { stdout, exitCode } = await skillgauge(['lint'], { cwd: root, env });
  chmodSync(join(root, 'shut'), 0o755);
  expect(stdout).toMatch(/^shut .*\n.*EACCES.*unreadable\n\nsound\/SKILL\.md/);
  expect(exitCode).toBe(1);
});

test.each([
  [{}, ['nowhere'], 'nowhere does not exist'],
  [{}, [], `There is no SKILL.md in ${realpathSync(tmpdir())}`],
  [{ 'a/SKILL.md': skill('a') }, ['--host', 'emacs'], 'claude-code'],
  [
    { 'a/SKILL.md': skill('a'), 'skillgauge.json': '{\n"rules": { "long-body": "loud" } }' },
    [],
    'skillgauge.json:2: rules.long-body',
  ],
])('a wrong call names its cause: %#', async (files, args, cause) => {
  const result = await skillgauge(['lint', ...args], { cwd: folderWith(files) });
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test.skipIf(!hasCorpus)('the whole corpus lints, and the cache gives the same', async () => {
  const cold = await lint(corpus, 'skills');
  expect(cold.skills).toHaveLength(342);
  expect((await lint(corpus, 'skills')).skills).toEqual(cold.skills);
});

describe('hostile text stays text', () => {
  const message = 'a\n::error::b 100% [c](command:d) {0} \u001b[2J';
  const finding = { rule: 'r', severity: 'info', message, line: 1, column: 2, endLine: 1, endColumn: 3 } as const;
  const files = [{ path: 'x,y:#/SKILL.md', findings: [finding] }];

  test('in a workflow command', () => {
    expect(githubAnnotations(files)).toEqual([
      '::notice file=x%2Cy%3A#/SKILL.md,line=1,endLine=1,col=2,endColumn=3,title=r::a%0A:\u200B:error::b 100%25 [c](command:d) {0} \uFFFD[2J',
    ]);
  });

  test('in SARIF', () => {
    const text = expect.stringContaining('\\[c\\](command:d) {{0}}');
    const locations = [{ physicalLocation: { artifactLocation: { uri: 'x%2Cy%3A%23/SKILL.md' } } }];
    expect(sarifLog(files)).toMatchObject({ runs: [{ results: [{ level: 'note', message: { text }, locations }] }] });
  });

  test("in a CI runner's log", () => {
    expect(printable('a::b\n  ::add-mask::c ##[error]d')).toBe('a::b\n  :\u200B:add-mask::c #\u200B#[error]d');
  });

  test('in the terminal', () =>
    expect(lintText(files)).toContain('a :\u200B:error::b 100% [c](command:d) {0} \uFFFD[2J'));
});

test.each(['en', 'zh'])('a new skill in %s has only blanks to fill, and replaces nothing', async (language) => {
  const cwd = folderWith();
  await skillgauge(['new', '2048', '--dir', 'skills', '--lang', language], { cwd });
  expect(new Set((await lint(cwd)).rules['skills/2048/SKILL.md'])).toEqual(new Set(['unfilled-template']));
  expect((await skillgauge(['new', 'skills/2048'], { cwd })).stderr).toContain('exists already');
  expect((await skillgauge(['new', 'My Skill'], { cwd })).stderr).toContain('lower-case');
});

test('the examples are as the README says: two sound and one flawed', async () => {
  const { rules } = await lint('examples', 'ticket-triage', 'expense-codes', 'publish-docs');
  expect([rules['ticket-triage/SKILL.md'], rules['expense-codes/SKILL.md']]).toEqual([[], []]);
  const flaws = ['vague-wording', 'missing-failure-modes', 'missing-blacklist', 'broken-path'];
  expect(rules['publish-docs/SKILL.md']).toEqual(expect.arrayContaining(flaws));
});
