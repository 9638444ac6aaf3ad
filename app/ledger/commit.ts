import { basename, dirname } from 'node:path';
import { userFolders } from '../../library/host-folders';
import { predict } from '../../library/ledger/entries';
import type { SkillReference } from '../../library/ledger/events';
import { ledgerRoot, skillReference } from '../../library/ledger/file';
import { entryNamed, type ListedEntry } from '../../library/ledger/overview';
import { findLesson, lessonsRoot } from '../../library/lessons/files';
import { readSummary } from '../../library/skill-summary';
import { withoutPrivate } from '../../library/without-private';
import { splitCommand } from '../../workspace/command-line';
import { t } from '../../workspace/locale';
import { findSkills, kindOf, skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

export interface PredictionRequest {
  folder: string;
  goal: string;
  action: string;
  success: string;
  check?: string;
  /** The skills and lessons relied on, by name or path. */
  skill?: string[];
  lesson?: string[];
}

const MAX_TEXT_LENGTH = 4000;

/** Checks a text for the ledger and removes what is private, because the ledger goes into git. */
export function ledgerText(option: string, text: string): string {
  if (text.trim() && text.length <= MAX_TEXT_LENGTH) return withoutPrivate(text.trim());
  throw new UserError(
    t(
      `An entry's ${option} cannot be empty, or longer than ${MAX_TEXT_LENGTH} characters.`,
      `条目的 ${option} 不能为空，也不能超过 ${MAX_TEXT_LENGTH} 个字符。`,
    ),
  );
}

function findSkill(root: string, named: string): string {
  if (kindOf(named)) return skillFileAt(named);
  const file = [root, ...userFolders()]
    .flatMap((folder) => (kindOf(folder) === 'folder' ? findSkills([folder]).files : []))
    .find((each) => readSummary(each).name === named);
  if (file) return file;
  throw new UserError(t(`No skill is named ${named}, and it is no path.`, `没有名为 ${named} 的技能，它也不是路径。`));
}

function referenceTo(root: string, file: string): SkillReference {
  const reference = skillReference(root, readSummary(file).name, dirname(file));
  // The real path of a personal skill would mean nothing to a colleague.
  return reference.path.startsWith('..') ? { ...reference, path: `~/${basename(dirname(file))}` } : reference;
}

export function recordPrediction({ folder, skill = [], lesson = [], ...texts }: PredictionRequest): ListedEntry {
  const root = ledgerRoot(folder);
  const check = texts.check === undefined ? undefined : ledgerText('check', texts.check);
  if (check) splitCommand(check);
  const id = predict(root, {
    kind: 'work',
    goal: ledgerText('goal', texts.goal),
    action: ledgerText('action', texts.action),
    success: ledgerText('success', texts.success),
    check,
    skills: skill.map((named) => referenceTo(root, findSkill(root, named))),
    lessons: lesson.map((named) => findLesson(lessonsRoot(root), named).id),
  });
  return entryNamed(root, id);
}
