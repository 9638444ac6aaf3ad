import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import type { CodeAction } from 'vscode-languageserver';
import { findLesson } from '../../library/lessons/files';
import { publish } from '../../library/lessons/sharing/review';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { startLanguageServer } from '../support/lsp-client';
import { gitIn, repositoryWith } from '../support/repository';
import { lessonFile, pushingSkill } from './sample';

const draft = lessonFile({ status: 'draft' });
const cases = { evals: [{ id: 1, prompt: 'Ship it.', checks: [{ type: 'contains', value: 'shipped' }] }] };

function team() {
  const start = repositoryWith({
    'ship/SKILL.md': pushingSkill,
    'ship/evals/evals.json': JSON.stringify(cases),
    'notes.txt': 'a',
  });
  const root = folderWith();
  gitIn(root, 'clone', '--bare', start, 'remote.git');
  const clone = (name: string) => {
    gitIn(root, 'clone', 'remote.git', name);
    const cwd = join(root, name);
    return {
      cwd,
      lessons: (...args: string[]) => skillgauge(['lessons', ...args], { cwd }),
      git: (...args: string[]) => gitIn(cwd, ...args),
      write: (files: Record<string, string>) => writeFiles(cwd, files),
      read: (path: string) => readFileSync(join(cwd, path), 'utf8'),
    };
  };
  return { remote: join(root, 'remote.git'), first: clone('first'), second: clone('second') };
}

async function failureModeFix(file: string) {
  const server = await startLanguageServer();
  await server.open(file);
  const diagnostics = (await server.diagnostics(file)).filter(({ code }) => code === 'missing-failure-modes');
  const request = { range: diagnostics[0]?.range, context: { diagnostics } };
  const actions = await server.ask<CodeAction[]>('textDocument/codeAction', file, request);
  await server.stop();
  return JSON.stringify(actions.map(({ edit }) => edit));
}

test("two clones work offline and sync with nothing lost, and one's lesson reaches the other's quick-fix", async () => {
  const { remote, first, second } = team();
  renameSync(remote, `${remote}.away`);
  for (const { cwd, lessons } of [first, second]) {
    await skillgauge(['eval', 'ship', '--command', 'node -p 1', '--runs', '1', '--yes'], { cwd });
    expect((await lessons('draft', 'ship')).exitCode).toBe(0);
  }
  first.write({ 'lessons/rejected.md': draft });
  second.write({ 'lessons/ship-fails-case-1.md': `${second.read('lessons/ship-fails-case-1.md')}\nMy own note.\n` });
  expect((await first.lessons('propose', 'rejected')).exitCode).toBe(0);
  for (const { lessons } of [first, second]) {
    expect(await lessons('sync')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('could not be reached'),
    });
  }

  renameSync(`${remote}.away`, remote);
  for (const { lessons } of [first, second]) expect(await lessons('sync')).toMatchObject({ exitCode: 0 });
  const skill = join(second.cwd, 'ship/SKILL.md');
  expect(await failureModeFix(skill)).not.toContain('git pull --rebase');
  second.git('merge', '--no-edit', 'origin/lessons/rejected');
  for (const { lessons } of [second, first]) expect(await lessons('sync')).toMatchObject({ exitCode: 0 });

  expect(await failureModeFix(skill)).toContain('git pull --rebase');
  expect(first.git('rev-parse', 'HEAD^{tree}')).toBe(second.git('rev-parse', 'HEAD^{tree}'));
  expect([first.git('status', '--short'), second.git('status', '--short')]).toEqual(['', '']);
  expect(first.read('.skillgauge/ledger.jsonl').match(/"type":"settlement"/g)).toHaveLength(2);
  const texts = readdirSync(join(first.cwd, 'lessons')).map((name) => first.read(`lessons/${name}`));
  expect(texts.map((text) => text.includes('My own note.')).sort()).toEqual([false, false, true]);
  expect(texts.join()).toContain('Ship it.');
});

test("a merged proposal replaces its author's draft, even where the reviewer changed it", async () => {
  const { first, second } = team();
  first.write({ 'lessons/rejected.md': draft });
  await first.lessons('propose', 'lessons/rejected.md');
  expect([first.read('lessons/rejected.md'), first.git('branch', '--show-current')]).toEqual([draft, 'main']);
  expect((await first.lessons('publish', 'rejected.md', '--yes')).stderr).toContain('awaits review');
  first.git('push', 'origin', 'lessons/rejected');
  second.git('pull', 'origin', 'lessons/rejected');
  second.write({ 'lessons/rejected.md': `${second.read('lessons/rejected.md')}\nReviewed.\n` });
  await second.lessons('sync');
  expect(await first.lessons('sync')).toMatchObject({ exitCode: 0 });
  expect(readdirSync(join(first.cwd, 'lessons'))).toEqual(['rejected.md']);
  expect(first.read('lessons/rejected.md')).toMatch(/status: published[\s\S]*Reviewed\./);
});

test("sync holds back secrets and unreviewed claims, and leaves the author's other work alone", async () => {
  const { remote, first } = team();
  const secret = lessonFile({ status: 'draft' }, { fix: `Use ghp_${'aB3dE6gH9jK2'.repeat(3)}.` });
  first.write({ 'lessons/a.md': draft, 'lessons/claim.md': lessonFile(), 'lessons/key.md': secret, 'notes.txt': 'b' });
  writeFileSync(join(first.cwd, 'lessons/latin.md'), `${secret}René`, 'latin1');
  expect((await first.lessons('list')).stderr).toContain('latin.md: This lesson is not UTF-8');
  first.git('add', 'notes.txt');
  const { heldBack } = JSON.parse((await first.lessons('sync', '--format', 'json')).stdout);
  expect(heldBack.map(({ path }: { path: string }) => path)).toEqual([
    'lessons/claim.md',
    'lessons/key.md',
    'lessons/latin.md',
  ]);
  expect(gitIn(remote, 'ls-tree', '--name-only', 'main:lessons')).toBe('a.md');
  expect(first.git('diff', '--cached', '--name-only')).toBe('notes.txt');

  first.git('commit', '--message=Private');
  expect((await first.lessons('sync')).stderr).toContain('also sends your commits to other files');
  expect(gitIn(remote, 'show', 'main:notes.txt')).toBe('a');
  await first.lessons('sync', '--yes');
  expect(gitIn(remote, 'show', 'main:notes.txt')).toBe('b');
});

test('a draft that was committed offline is proposed with no conflict, and a deleted proposal stays deleted', async () => {
  const { remote, first, second } = team();
  first.write({ 'lessons/rejected.md': draft });
  first.git('add', 'lessons');
  first.git('commit', '--message=Draft');
  await first.lessons('propose', 'rejected');
  await first.lessons('sync');
  second.git('pull');
  second.git('merge', '--squash', 'origin/lessons/rejected');
  expect(second.read('lessons/rejected.md')).toContain('status: published');
  second.git('push', 'origin', '--delete', 'lessons/rejected');
  first.git('config', 'fetch.prune', 'true');
  await first.lessons('sync');
  expect(gitIn(remote, 'branch', '--format=%(refname:short)')).toBe('main');
});

test('work on another branch reaches neither main nor a proposal', async () => {
  const { remote, first } = team();
  first.git('switch', '--create', 'work');
  first.write({ 'notes.txt': 'b', 'lessons/a.md': draft });
  first.git('commit', '--all', '--message=Unfinished');
  await first.lessons('propose', 'a');
  expect(first.git('diff', '--name-only', 'origin/main', 'lessons/a')).toBe('lessons/a.md');
  first.git('push', 'origin', 'work');
  first.git('branch', '--set-upstream-to=origin/main');
  expect((await first.lessons('sync', '--yes')).stderr).toContain('work follows main');
  expect(gitIn(remote, 'show', 'main:notes.txt')).toBe('a');
});

test('a colleague publishes a shared draft, as its reviewer', async () => {
  const { remote, first } = team();
  first.write({ 'lessons/a.md': draft });
  await first.lessons('publish', 'a', '--reviewer', 'Test', '--yes');
  expect((await first.lessons('sync')).stdout).toContain('In sync with origin/main.');
  expect(gitIn(remote, 'show', 'main:lessons/a.md')).toMatch(/reviewed_by: "Test".*status: published/s);
});

test('two clones of an empty remote share their first lessons', async () => {
  const root = folderWith();
  gitIn(root, 'init', '--bare', 'remote.git');
  for (const name of ['a', 'b']) gitIn(root, 'clone', 'remote.git', name);
  for (const name of ['a', 'b']) {
    writeFiles(root, { [`${name}/lessons/${name}.md`]: draft });
    expect(await skillgauge(['lessons', 'sync'], { cwd: join(root, name) })).toMatchObject({ exitCode: 0 });
  }
  expect(readdirSync(join(root, 'b/lessons'))).toEqual(['a.md', 'b.md']);
});

test('a conflict in another file stops the sync, and leaves no merge half done', async () => {
  const { first, second } = team();
  for (const [clone, text] of [
    [first, 'b'],
    [second, 'c'],
  ] as const) {
    clone.write({ 'notes.txt': text });
    clone.git('commit', '--all', '--message=Edit');
  }
  first.git('push');
  expect(await second.lessons('sync', '--yes')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('conflict in notes.txt'),
  });
  expect([second.read('notes.txt'), second.git('status', '--short')]).toEqual(['c', '']);
  expect(second.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('an unfinished lesson is neither proposed nor published', async () => {
  const { first } = team();
  await first.lessons('new', 'Pushing hangs', '--problem', 'It stalls.');
  for (const args of [['propose'], ['publish', '--yes', '--reviewer=Test']]) {
    expect(await first.lessons(...args, 'pushing-hangs')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Fill in [TODO'),
    });
  }
});

test.skipIf(process.platform === 'win32')(
  'a pull request is opened through gh, with the title as one argument',
  async () => {
    const { remote, first } = team();
    const bin = folderWith({
      gh: '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.args"; cat > "$0.body"; echo https://example.invalid/1',
    });
    chmodSync(join(bin, 'gh'), 0o755);
    first.write({ 'lessons/a.md': lessonFile({ status: 'draft', title: '$(touch x) fails' }) });
    const env = { PATH: bin + delimiter + process.env.PATH };
    const { stdout } = await skillgauge(['lessons', 'propose', 'a', '--pr'], { cwd: first.cwd, env });
    expect(stdout).toContain('https://example.invalid/1');
    expect(readFileSync(join(bin, 'gh.args'), 'utf8')).toBe(
      'pr\ncreate\n--title=Lesson: $(touch x) fails\n--body-file=-\n--head=lessons/a\n--base=main\n',
    );
    expect(readFileSync(join(bin, 'gh.body'), 'utf8')).toContain('non-fast-forward');
    expect(gitIn(remote, 'show', 'lessons/a:lessons/a.md')).toContain('status: published');
    expect(existsSync(join(first.cwd, 'x'))).toBe(false);
  },
);

test('an edit that is saved after a lesson was read is not erased by publishing it', () => {
  const root = folderWith({ 'lessons/a.md': draft });
  const read = findLesson(root, 'a');
  writeFiles(root, { 'lessons/a.md': `${draft}\nAdded meanwhile.\n` });
  expect(publish(read, 'Test')).toBe(false);
  expect(findLesson(root, 'a').status).toBe('draft');
  expect(publish(findLesson(root, 'a'), 'Test')).toBe(true);
  expect(findLesson(root, 'a').text).toMatch(/status: published.*Added meanwhile/s);
});
