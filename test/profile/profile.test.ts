import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { holdsSecret, isSameWish, isStandingWish } from '../../library/profile/statements';
import { lessonFile } from '../lessons/sample';
import { folderWith } from '../support/folder';
import { gitIn } from '../support/repository';
import { scriptedModel } from '../support/scripted-model';
import { person } from './person';

test.each([
  ['Always answer in French.', true],
  ['Looks good, but never use semicolons.', true],
  ["I'd rather have short answers", true],
  ['以后都用中文回答。', true],
  ['我喜欢简短的提交信息', true],
  ['The build always fails on Fridays.', false],
  ['Never mind the tests.', false],
  ['Do I always need a token?', false],
  ['修复登录页的报错。', false],
])('%s is a standing wish: %s', (text, expected) => expect(isStandingWish(text)).toBe(expected));

test.each([
  ['Always answer in French.', 'Please answer in French from now on', true],
  ['I prefer tabs.', 'Always use tabs!', true],
  ['以后都用中文回答。', '请一律用中文回答', true],
  ['Always answer me briefly in plain French.', 'Always answer me briefly in plain German.', false],
  ['Always use tabs.', 'Never use tabs.', false],
  ['I prefer tabs over spaces.', 'I prefer spaces over tabs.', false],
  ['以后都用中文回答。', '以后都用英文回答。', false],
])('%s is the same as %s: %s', (a, b, expected) => expect(isSameWish(a, b)).toBe(expected));

test.each([
  ['Always log in with password hunter2', true],
  ['Remember that my token is correct-horse', true],
  ['记住我的密码是 abc', true],
  ['Always pay with 4111 1111 1111 1111', true],
  ['Never print a token or a password.', false],
])('%s holds a secret: %s', (text, expected) => expect(holdsSecret(text)).toBe(expected));

test('an insight needs a second conversation and a yes, and can then be traced and removed for good', async () => {
  const { home, run, profile, converse, told } = person();
  gitIn(home, 'init');
  const wish = 'Fix the build. Always answer in French. Always log in with password hunter2.';
  const answer = 'I always use emoji.';
  await converse('one', `${wish} Always answer in French.`, { at: '2026-01-01T09:00:00Z', answer });
  await converse('fork', wish, { at: '2026-01-01T09:00:00Z', answer });
  expect(await profile()).toMatchObject({ queued: 2, proposed: [] });
  expect(await profile('learn')).toMatchObject({ queued: 0, proposed: [] });
  const stored = () => readFileSync(join(home, '.skillgauge/profile/insights.json'), 'utf8');
  const { id } = JSON.parse(stored()).insights[0];
  expect((await run(['profile', 'approve', id])).stderr).toContain('one conversation only');

  await converse('two', wish, { answer });
  expect((await profile('review')).proposed).toMatchObject([{ id, text: 'Always answer in French.' }]);
  expect(stored()).not.toMatch(/hunter2|emoji/);
  expect(await told()).toBe('');
  await profile('approve', id);
  expect(await told()).toBe('# About the user\n- Always answer in French.');
  expect((await run(['profile', 'trace', '1'])).stdout).toMatch(/one\.jsonl\n.*two\.jsonl$/);
  expect(gitIn(home, 'status', '--short', '-uall')).not.toContain('.skillgauge');

  await profile('remove', '1');
  await converse('three', wish);
  expect(await profile('learn')).toMatchObject({ lines: [], proposed: [] });
});

test("the user's own SOUL.md is kept, and the cap holds", async () => {
  const own = `${'- I like long lines.\r\n'.repeat(95)}- Key: ghp_${'aB3dE6gH9jK2'.repeat(3)}\r\n- Past the cap.`;
  const { home, run, profile, converse, told } = person({ '.skillgauge/profile/SOUL.md': own });
  for (const session of ['one', 'two']) await converse(session, 'I prefer tabs.');
  const { proposed } = await profile('learn');
  expect((await run(['profile', 'approve', proposed[0].id])).stderr).toContain('2000 characters');
  expect(readFileSync(join(home, '.skillgauge/profile/SOUL.md'), 'utf8')).toBe(own);
  expect(await told()).toMatch(/^# About the user(\n- I like long lines\.){95}$/);
});

test('a model is asked only after a yes, sees no secret, and is believed only where it quotes the user', async () => {
  const { run, profile, converse } = person();
  const model = await scriptedModel(({ prompt }) => {
    const repeats = /^(a\w{6}):/m.exec(prompt)?.[1];
    const found = { text: 'Keep answers short.', quote: repeats ? 'fewer words' : 'too long', repeats };
    return JSON.stringify({ insights: [found, { text: 'Loves cats.', quote: 'I love cats' }] });
  });
  await converse('one', 'That is too long. My password is hunter2.');
  await converse('two', 'Say it in fewer words.');
  expect((await run(['profile', 'learn', ...model.flags])).stderr).toMatch(/About \d+ tokens/);
  expect((await run(['profile', 'learn', '--judge-command', 'cat'])).stderr).toMatch(/About \d+ tokens/);
  expect(model.requests).toEqual([]);
  expect((await profile('learn', '--yes', ...model.flags)).proposed).toMatchObject([{ text: 'Keep answers short.' }]);
  expect(JSON.stringify(model.requests)).not.toContain('hunter2');
});

test('a transcript that the host has deleted is named, and does not block the queue', async () => {
  const { home, run, converse } = person();
  await converse('one', 'I prefer tabs.');
  rmSync(join(home, 'one.jsonl'));
  expect(await run(['profile', 'learn'])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('no transcript at'),
  });
});

test('a session starts with the published lessons about its tools, and a run with nothing', async () => {
  const others = Array.from({ length: 6 }, (_, n) => [`lessons/${n}.md`, lessonFile({ title: `Other ${n}` })]);
  const project = folderWith({
    ...Object.fromEntries(others),
    Dockerfile: '',
    'WHO_AM_I.md': 'I am a tester.',
    'lessons/docker.md': lessonFile({ title: 'Docker cache is stale' }, { fix: 'Pass `--pull`.' }),
    'lessons/draft.md': lessonFile({ title: 'Docker draft', status: 'draft' }),
  });
  const { run, told, profile } = person();
  const context = await told(project);
  expect(context).toContain(
    'I am a tester.\n\n# Lessons from this project\n- Docker cache is stale (docker): Pass `--pull`.\nBefore',
  );
  const input = JSON.stringify({ cwd: project, transcript_path: 'a.jsonl' });
  for (const hook of ['session-start', 'session-end']) {
    expect(await run(['hook', hook], input, { SKILLGAUGE_IN_RUN: '1' })).toMatchObject({ stdout: '', exitCode: 0 });
    expect(await run(['hook', hook], '{broken')).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('not valid JSON'),
    });
  }
  expect((await profile()).queued).toBe(0);
});

test("a profile, a host's settings or our own in another encoding is named, and never written over", async () => {
  const [profile, settings] = ['.skillgauge/profile/WHO_AM_I.md', '.claude/settings.json'];
  const { home, run } = person({ [profile]: '', [settings]: '' });
  const saved = Buffer.from('{\n"name": "Ren\u00e9"\n}', 'latin1');
  for (const [path, ...call] of [
    [profile, 'profile', 'remove', '1'],
    [settings, 'hook', 'install', 'claude'],
    ['skillgauge.json', 'library'],
  ] as const) {
    writeFileSync(join(home, path), saved);
    expect(await run(call)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('not UTF-8') });
    expect(readFileSync(join(home, path))).toEqual(saved);
  }
});
