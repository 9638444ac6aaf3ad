import { type Command, Option } from 'commander';
import type { Credit } from '../../library/ledger/credit';
import { type CreditedLesson, creditedLessons } from '../../library/lessons/credited';
import { findLesson, lessonsRoot, loadLessons } from '../../library/lessons/files';
import { type Advice, adviceOf } from '../../library/lessons/known-failures';
import type { Lesson } from '../../library/lessons/lesson';
import { lessonFindings, whyMisread } from '../../library/lessons/lint';
import { searchLessons } from '../../library/lessons/search';
import { placeFindings } from '../../workspace/linting/report';
import { t } from '../../workspace/locale';
import { count, formatOption } from '../command';
import { addOutputOptions, type OutputFlags, outputFindings } from '../linting/findings-output';
import { shownPath } from '../linting/formats/reported';
import { print, printAside, printJson } from '../terminal-text';

export interface ListedLesson extends Pick<Lesson, 'id' | 'title' | 'domain' | 'status' | 'confidence'> {
  path: string;
  credit: Credit;
}

export type FoundLesson = ListedLesson & Advice;

interface Flags {
  format: 'text' | 'json';
  published?: boolean;
  limit: number;
}

function listed({ id, title, domain, status, confidence, path, credit }: CreditedLesson): ListedLesson {
  return { id, title, domain, status, confidence, path, credit };
}

function headline({ title, status, credit: { verified, refuted }, path }: ListedLesson): string {
  const notes = [
    status === 'draft' && t('draft, not reviewed', '草稿，未经评审'),
    verified + refuted > 0 && t(`verified ${verified}, refuted ${refuted}`, `证实 ${verified} 次，推翻 ${refuted} 次`),
  ].filter(Boolean);
  return `${title}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}\n  ${shownPath(path, [])}`;
}

function lessonsHere({ published }: Flags): CreditedLesson[] {
  const lessons = creditedLessons(lessonsRoot('.'));
  for (const lesson of lessons) {
    const cause = whyMisread(lesson, t);
    if (cause) printAside(`${shownPath(lesson.path, [])}: ${cause}`);
  }
  return lessons.filter(({ status }) => !published || status === 'published');
}

function list(flags: Flags): void {
  const lessons = lessonsHere(flags).map(listed);
  if (flags.format === 'json') printJson({ lessons });
  else print(lessons.map(headline).join('\n') || t('There are no lessons yet.', '还没有经验。'));
}

function search(words: string[], flags: Flags): void {
  const lessons = searchLessons(lessonsHere(flags), words.join(' '))
    .slice(0, flags.limit)
    .map((lesson): FoundLesson => ({ ...listed(lesson), ...adviceOf(lesson) }));
  const described = (lesson: FoundLesson): string =>
    `${headline(lesson)}\n  ${t('Problem: ', '问题：')}${lesson.problem}\n  ${t('Fix: ', '修复：')}${lesson.fix}`;
  if (flags.format === 'json') printJson({ lessons });
  else print(lessons.map(described).join('\n\n') || t('No lesson matches.', '没有匹配的经验。'));
}

function lint(names: string[], flags: OutputFlags): Promise<void> {
  const root = lessonsRoot('.');
  const lessons = names.length > 0 ? names.map((name) => findLesson(root, name)) : loadLessons(root);
  const files = lessons.map((lesson) => ({
    path: shownPath(lesson.path, []),
    findings: placeFindings(lesson.text, lessonFindings(lesson, t)),
  }));
  return outputFindings('lessons', files, flags);
}

export function defineReading(command: Command): void {
  const listing = (name: string): Command =>
    command.command(name).option('--published', 'leave drafts out').addOption(formatOption('text', 'json'));
  listing('list').description('list the lessons, best-credited first').action(list);
  listing('search')
    .description('find lessons, offline, in English or Chinese')
    .argument('<words...>', 'an error message, or words about the problem')
    .addOption(new Option('--limit <count>', 'the most lessons to show').argParser(count).default(5))
    // A pasted command or error has dashes of its own.
    .allowUnknownOption()
    .action(search);
  addOutputOptions(
    command.command('lint').description('check lessons').argument('[lessons...]', 'ids or files (default: all)'),
  ).action(lint);
}
