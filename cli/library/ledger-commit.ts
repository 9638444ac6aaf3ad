import { basename, dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { userFolders } from '../../library/host-folders';
import { predict } from '../../library/ledger/entries';
import type { SkillReference } from '../../library/ledger/events';
import { ledgerRoot, skillReference } from '../../library/ledger/file';
import { entryNamed } from '../../library/ledger/overview';
import { findLesson, lessonsRoot } from '../../library/lessons/files';
import { readSummary } from '../../library/skill-summary';
import { withoutPrivate } from '../../library/without-private';
import { splitCommand } from '../../workspace/command-line';
import { t } from '../../workspace/locale';
import { findSkills, kindOf, skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

interface Flags {
  format: 'text' | 'json';
  goal: string;
  action: string;
  success: string;
  check?: string;
  skill?: string[];
  lesson?: string[];
}

const LONGEST_TEXT = 4000;

/** Text for the ledger, which goes into git. */
export function statement(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  if (text.length > LONGEST_TEXT) throw new InvalidArgumentError(`Keep it under ${LONGEST_TEXT} characters.`);
  return withoutPrivate(text.trim());
}

function fileOfSkill(root: string, named: string): string {
  if (kindOf(named)) return skillFileAt(named);
  const [file] = [root, ...userFolders()]
    .flatMap((folder) => (kindOf(folder) === 'folder' ? findSkills([folder]).files : []))
    .filter((each) => readSummary(each).name === named);
  if (file) return file;
  throw new UserError(t(`No skill is named ${named}, and it is no path.`, `没有名为 ${named} 的技能，它也不是路径。`));
}

function reliedOn(root: string, named: string): SkillReference {
  const file = fileOfSkill(root, named);
  const reference = skillReference(root, readSummary(file).name, dirname(file));
  // Where a personal skill lies says nothing to a colleague.
  return reference.path.startsWith('..') ? { ...reference, path: `~/${basename(dirname(file))}` } : reference;
}

export function defineCommit(command: Command): void {
  command
    .requiredOption('--goal <text>', 'what is to be achieved', statement)
    .requiredOption('--action <text>', 'what will be done', statement)
    .requiredOption('--success <text>', 'what will count as success', statement)
    .option('--check <command>', 'the command whose exit code is to settle it', statement)
    .option('--skill <skills...>', 'the skills relied on, by name or path')
    .option('--lesson <lessons...>', 'the lessons relied on, by id or path')
    .addOption(formatOption('text', 'json'))
    .action(({ format, goal, action, success, check, skill = [], lesson = [] }: Flags) => {
      const root = ledgerRoot(process.cwd());
      if (check) splitCommand(check);
      const skills = skill.map((named) => reliedOn(root, named));
      const lessons = lesson.map((named) => findLesson(lessonsRoot(root), named).id);
      const id = predict(root, { kind: 'work', goal, action, success, check, skills, lessons });
      if (format === 'json') printJson(entryNamed(root, id));
      else print(id);
    });
}
