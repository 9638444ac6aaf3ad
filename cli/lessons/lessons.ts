import { type Command, Option } from 'commander';
import { type LessonQuery, type ListedLesson, lintLessons, listLessons } from '../../app/lessons/find';
import { proposeLesson, publishLesson, syncLessons } from '../../app/lessons/share';
import { draftLesson, type FailedRunRequest, newLesson } from '../../app/lessons/write';
import { ARMS } from '../../evaluation/records/evaluation';
import { t } from '../../workspace/locale';
import { addSubcommand, count } from '../command';
import { openConversation } from '../conversation';
import { addOutputOptions, type OutputFlags, outputFindings } from '../linting/findings-output';
import { shownPath } from '../linting/formats/reported';
import { printAside, printResult } from '../terminal-text';

type Flags = { format: string; yes?: boolean; pr?: boolean; issue?: boolean };

const folder = '.';

function describe({ title, status, credit: { verified, refuted }, path, problem, fix }: ListedLesson): string {
  const notes = [
    status === 'draft' && t('draft, not reviewed', '草稿，未经评审'),
    verified + refuted > 0 && t(`verified ${verified}, refuted ${refuted}`, `证实 ${verified} 次，推翻 ${refuted} 次`),
  ].filter(Boolean);
  const advice = fix === undefined ? [] : [t('Problem: ', '问题：') + problem, t('Fix: ', '修复：') + fix];
  return [title + (notes.length > 0 ? ` (${notes.join('; ')})` : ''), shownPath(path, []), ...advice].join('\n  ');
}

function list(flags: Flags & Omit<LessonQuery, 'folder'>): void {
  const { lessons, misread } = listLessons({ ...flags, folder });
  for (const { path, cause } of misread) printAside(`${shownPath(path, [])}: ${cause}`);
  const isSearch = flags.query !== undefined;
  const none = isSearch ? t('No lesson matches.', '没有匹配的经验。') : t('There are no lessons yet.', '还没有经验。');
  printResult(flags, { lessons }, () => lessons.map(describe).join(isSearch ? '\n\n' : '\n') || none);
}

function lint(names: string[], flags: OutputFlags): Promise<void> {
  const files = lintLessons({ folder, names }).map(({ path, findings }) => ({ path: shownPath(path, []), findings }));
  return outputFindings('lessons', files, flags);
}

function printDraft(flags: Flags, path: string): void {
  printResult(flags, { path }, () => t(`Wrote the draft ${path}.`, `已写入草稿 ${path}。`));
}

function printMessage(flags: Flags, result: { message: string } | undefined): void {
  if (result) printResult(flags, result, () => result.message);
}

export function define(command: Command): void {
  addSubcommand(command, 'list', 'list the lessons, best-credited first')
    .option('--published', 'leave drafts out')
    .action(list);
  addSubcommand(command, 'search', 'find lessons, offline, in English or Chinese')
    .argument('<words...>', 'an error message, or words about the problem')
    .option('--published', 'leave drafts out')
    .option('--limit <count>', 'the most lessons to show', count, 5)
    // A pasted command or error has dashes of its own.
    .allowUnknownOption()
    .action((words: string[], flags: Flags) => list({ ...flags, query: words.join(' ') }));
  addOutputOptions(command.command('lint').description('check lessons'))
    .argument('[lessons...]', 'ids or files (default: all)')
    .action(lint);
  addSubcommand(command, 'new <title>', 'start a draft lesson')
    .option('--domain <word>', 'what it is about, such as devops')
    .option('--problem <text>', 'what went wrong')
    .option('--fix <text>', 'what to do about it')
    .option('--verification <text>', 'how to tell that the fix worked')
    .action((title: string, flags: Flags) => printDraft(flags, newLesson({ ...flags, folder, title })));
  addSubcommand(command, 'draft <skill>', "draft a lesson from a failed run, by default the skill's latest")
    .option('--id <evaluation>', 'the evaluation')
    .option('--case <id>', 'the case')
    .addOption(new Option('--arm <arm>', 'the arm').choices(ARMS).default('with'))
    .option('--run <number>', 'the run', count)
    .action((skill: string, flags: Flags & FailedRunRequest) => printDraft(flags, draftLesson({ ...flags, skill })));
  addSubcommand(command, 'propose <lesson>', 'put a lesson on a branch for review')
    .addOption(new Option('--pr', 'push the branch and open a pull request with gh').conflicts('issue'))
    .option('--issue', 'push the branch and open an issue with gh')
    .action(async (lesson: string, flags: Flags) => {
      const review = flags.pr ? 'pr' : flags.issue ? 'issue' : undefined;
      printMessage(flags, await proposeLesson({ folder, lesson, review }, openConversation()));
    });
  addSubcommand(command, 'publish <lesson>', 'publish a lesson that you have reviewed')
    .option('--reviewer <name>', "who reviewed it (default: git's user.name)")
    .option('--yes', 'do not show it and ask')
    .action(async (lesson: string, flags: Flags) =>
      printMessage(flags, await publishLesson({ ...flags, folder, lesson }, openConversation())),
    );
  addSubcommand(command, 'sync', 'commit lessons and the ledger, then pull and push')
    .option('--yes', "also push the branch's other commits without asking")
    .action(async (flags: Flags) => printMessage(flags, await syncLessons({ ...flags, folder }, openConversation())));
}
