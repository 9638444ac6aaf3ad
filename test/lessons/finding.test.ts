import { join } from 'node:path';
import { expect, test } from 'vitest';
import { predict, settle } from '../../library/ledger/entries';
import { isLessonFile } from '../../library/lessons/files';
import { knownFailuresFor, lessonsFor } from '../../library/lessons/known-failures';
import { lessonsReliedOn } from '../../library/lessons/reliance';
import { skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import { lessonFile, pushingSkill } from './sample';

const project = () =>
  folderWith({
    'skillgauge.json': '{}',
    'ship/SKILL.md': pushingSkill,
    'lessons/README.md': '# About git push',
    'lessons/_archive/old.md': lessonFile({ title: 'Old git push' }),
    'lessons/core/rejected.md': `\uFEFF${lessonFile({ confidence: 0.9 })}`,
    'lessons/slow.md': lessonFile(
      { title: 'Uploads hang' },
      { problem: '`git push` stalls.', fix: 'Raise the post buffer.' },
    ),
    'lessons/draft.md': lessonFile(
      { title: 'git push asks for a name', status: 'draft' },
      { problem: 'It asks.', fix: 'Log in.' },
    ),
    'lessons/gone.md': lessonFile({ title: 'git push long ago', status: 'archived' }),
    'lessons/deploy.md': lessonFile(
      { title: 'Site is stale', domain: 'web' },
      { problem: 'Make sure it is old.', fix: 'Run `git push`.' },
    ),
    'lessons/代理.md': lessonFile(
      { title: '代理导致连接超时', domain: 'network', triggers: { commands: ['pip install'] } },
      { problem: '安装依赖时连接超时。', fix: '设置镜像源。' },
    ),
  });

function credit(root: string, lesson: string, outcome: 'verified' | 'refuted', source: 'check' | 'agent' = 'check') {
  const entry = predict(root, { kind: 'work', goal: 'g', action: 'a', success: 's', skills: [], lessons: [lesson] });
  settle(root, { entry, outcome, source });
}

test.each([
  [['! [rejected] main -> main (non-fast-forward)'], 'rejected'],
  [['upload', 'hanging'], 'slow'],
  [['连接超时怎么办'], '代理'],
  [['镜像'], '代理'],
  [['git', 'pull', '--rebase'], 'rejected'],
])('searching for %j puts %s first', async (words, id) => {
  const { stdout } = await skillgauge(['lessons', 'search', ...words, '--format', 'json'], {
    cwd: join(project(), 'ship'),
  });
  expect(JSON.parse(stdout).lessons[0].id).toBe(id);
});

test('a search marks drafts, leaves out what is archived, and may find nothing', async () => {
  const cwd = project();
  const { stdout } = await skillgauge(['lessons', 'search', 'git push'], { cwd });
  expect(stdout).toContain('git push asks for a name (draft, not reviewed)');
  expect(stdout).not.toMatch(/long ago|Old git|README/);
  expect(await skillgauge(['lessons', 'search', 'zebra'], { cwd })).toMatchObject({
    stdout: 'No lesson matches.',
    exitCode: 0,
  });
});

test("rows come from published lessons about the command, best-credited first, and an agent's word earns nothing", () => {
  const root = project();
  const sources = () =>
    knownFailuresFor(join(root, 'ship'))(['sudo git push -u origin x', 'make']).map(({ source }) => source);
  expect(sources()).toEqual(['git push is rejected after a rebase', 'Uploads hang']);
  credit(root, 'slow', 'verified', 'agent');
  expect(sources()[0]).not.toBe('Uploads hang');
  credit(root, 'slow', 'verified');
  expect(sources()[0]).toBe('Uploads hang');
  expect(knownFailuresFor(root)(['python -m pip install x'])).toEqual([
    { symptom: '安装依赖时连接超时。', remedy: '设置镜像源。', source: '代理导致连接超时' },
  ]);
  expect(knownFailuresFor(root)(['git clone x', 'python scripts/total.py'])).toEqual([]);
  expect(lessonsFor(root, pushingSkill).map(({ id }) => id)).toEqual(['slow', 'rejected']);
});

test('a skill relies on the lessons whose fix it holds or whose file it names', () => {
  const root = project();
  expect(lessonsReliedOn(root, pushingSkill)).toEqual([]);
  const text = `${pushingSkill}| stalls | raise the post buffer | Stop. |\nSee lessons/core/rejected.md.`;
  expect(lessonsReliedOn(root, text)).toEqual(['rejected', 'slow']);
});

test("only Markdown in the project's own lessons folder is a lesson", () => {
  const root = project();
  const paths = [
    'lessons/core/a.md',
    'lessons/README.md',
    'lessons/_archive/a.md',
    'ship/lessons/a.md',
    'lessons/a.txt',
  ];
  expect(paths.map((path) => isLessonFile(join(root, path)))).toEqual([true, false, false, false, false]);
});
