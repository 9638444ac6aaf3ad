import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publishLesson, syncLessons } from '../../app/lessons/share';
import { curateLibrary } from '../../app/library/curate';
import { findLesson } from '../../library/lessons/files';
import type { Conversation } from '../../workspace/conversation';
import { lessonFile } from '../lessons/sample';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { skillText } from './support/skills';

/** A user who does something while the first question is open, and then takes each question's first choice. */
function userWho(meanwhile: () => void) {
  const questions = [];
  const conversation: Conversation = {
    attended: true,
    signal: new AbortController().signal,
    progress: () => {},
    notice: () => {},
    async ask(question) {
      if (questions.push(question) === 1) meanwhile();
      return question.choices[0].id;
    },
  };
  return { ...conversation, questions };
}

test('a lesson that is edited before the yes is shown again, and published with the edit', async () => {
  const draft = lessonFile({ status: 'draft' });
  const folder = folderWith({ 'skillgauge.json': '{}', 'lessons/a.md': draft });
  const user = userWho(() => writeFiles(folder, { 'lessons/a.md': `${draft}\nAdded meanwhile.\n` }));
  await publishLesson({ folder, lesson: 'a', reviewer: 'Test' }, user);
  expect(user.questions.map(({ exhibit }) => exhibit.content.includes('meanwhile'))).toEqual([false, true]);
  expect(findLesson(folder, 'a').text).toMatch(/status: published.*Added meanwhile/s);
});

test('a commit that is made before the yes to a sync is not pushed', async () => {
  const root = folderWith();
  gitIn(root, 'clone', '--bare', repositoryWith({ 'notes.txt': 'old' }), 'remote.git');
  gitIn(root, 'clone', 'remote.git', 'clone');
  const folder = join(root, 'clone');
  const commit = (text: string) => {
    writeFiles(folder, { 'notes.txt': text });
    gitIn(folder, 'commit', '--all', '--message=Edit');
  };
  commit('agreed');
  await syncLessons(
    { folder },
    userWho(() => commit('private')),
  );
  expect(gitIn(join(root, 'remote.git'), 'show', 'main:notes.txt')).toBe('agreed');
});

test.each([
  ['nothing changes', () => {}, false],
  ['it is edited', (root) => writeFiles(root, { 'old/pdf/SKILL.md': skillText('pdf', 'New work.') }), true],
  ['its original is deleted', (root) => rmSync(join(root, 'skills'), { recursive: true }), true],
])('where, before the yes, %s, whether a copy stays is decided anew', async (_, meanwhile, stays) => {
  const text = skillText('pdf');
  const folder = folderWith({ 'skillgauge.json': '{}', 'old/pdf/SKILL.md': text, 'skills/pdf/SKILL.md': text });
  await curateLibrary(
    { folder, roots: [folder], workspace: true },
    userWho(() => meanwhile(folder)),
  );
  expect(existsSync(join(folder, 'old/pdf/SKILL.md'))).toBe(stays);
});
