import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { t } from './locale';
import { ancestors } from './project';
import { messageOf, UserError } from './user-error';

/** Folders that never hold an author's own skills or resources. */
export const FOREIGN_FOLDERS: ReadonlySet<string> = new Set([
  '.git',
  'node_modules',
  '.skillgauge',
  '.venv',
  '__pycache__',
]);

/** True for `SKILL.md` in any letter case: the wrong case is a finding, so such a file must be found. */
export function isSkillFile(path: string): boolean {
  return basename(path).toLowerCase() === 'skill.md';
}

const SKILL_FILE_NAMES = ['SKILL.md', 'skill.md', 'Skill.md', 'SKILL.MD'];

type Kind = 'file' | 'folder' | undefined;

function kindOfTarget(target: Dirent | Stats | undefined): Kind {
  if (target?.isDirectory()) return 'folder';
  return target?.isFile() ? 'file' : undefined;
}

/** What a link leads to; `undefined` for one that is dead or loops. */
export function kindOf(path: string): Kind {
  try {
    return kindOfTarget(statSync(path, { throwIfNoEntry: false }));
  } catch {
    return undefined;
  }
}

/** The same from a folder's listing, which asks the disk again only of a link. */
export function kindOfEntry(folder: string, entry: Dirent): Kind {
  return entry.isSymbolicLink() ? kindOf(join(folder, entry.name)) : kindOfTarget(entry);
}

export interface FoundSkills {
  /** Absolute paths of SKILL.md files, sorted. A skill that links lead to from several places is listed once. */
  files: string[];
  unreadable: { path: string; cause: string }[];
}

/** The skills at or under some paths, through dot-folders and symbolic links. */
export function findSkills(paths: string[]): FoundSkills {
  const files = new Set<string>();
  const unreadable: FoundSkills['unreadable'] = [];
  const visited = new Set<string>();
  // Links wait until the plain folders are done, so that a skill is listed under its real path where it has one here.
  const pending: string[] = [];
  const visit = (folder: string, knownReal?: string): void => {
    try {
      const real = knownReal ?? realpathSync.native(folder);
      if (visited.has(real)) return;
      visited.add(real);
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const { name } = entry;
        const kind = FOREIGN_FOLDERS.has(name) ? undefined : kindOfEntry(folder, entry);
        if (kind === 'file' && isSkillFile(name)) files.add(join(folder, name));
        else if (kind === 'folder' && entry.isSymbolicLink()) pending.push(join(folder, name));
        else if (kind === 'folder') visit(join(folder, name), join(real, name));
      }
    } catch (error) {
      unreadable.push({ path: folder, cause: messageOf(error) });
    }
  };
  for (const path of paths) {
    if (kindOf(path) === 'folder') pending.push(resolve(path));
    else files.add(skillFileAt(path));
  }
  for (const folder of pending) visit(folder);
  return { files: [...files].sort(), unreadable };
}

/** Folders are named in full, since `.` says nothing of where the command ran. */
export function noSkillIn(paths: string[]): UserError {
  const folders = paths.map((path) => resolve(path));
  return new UserError(t(`There is no SKILL.md in ${folders.join(', ')}.`, `${folders.join('、')} 中没有 SKILL.md。`));
}

/** The absolute path of the SKILL.md that a user means by a file or a skill's folder. */
export function skillFileAt(path: string): string {
  const kind = kindOf(path);
  if (!kind) throw new UserError(t(`${path} does not exist.`, `${path} 不存在。`));
  if (kind === 'file' && !isSkillFile(path)) {
    throw new UserError(t(`${path} is not a SKILL.md or a folder.`, `${path} 既不是 SKILL.md，也不是文件夹。`));
  }
  const folder = resolve(kind === 'file' ? dirname(path) : path);
  // Take the name from the listing, because macOS and Windows open a file under a name in any case.
  const names = readdirSync(folder).filter(isSkillFile).sort();
  const name = names.find((candidate) => candidate === basename(path)) ?? names[0];
  if (!name) throw noSkillIn([path]);
  return join(folder, name);
}

/** The SKILL.md of the nearest folder over a file that has one, within the file's repository. */
export function skillFileOver(path: string): string | undefined {
  for (const folder of ancestors(dirname(resolve(path)))) {
    if (SKILL_FILE_NAMES.some((name) => kindOf(join(folder, name)) === 'file')) return skillFileAt(folder);
    if (kindOf(join(folder, '.git'))) return undefined;
  }
  return undefined;
}

/** What a path stands for. Any file of a skill stands for that skill, as does a folder of it that holds no other. */
export function skillOrTreeAt(path: string): string {
  const kind = kindOf(path);
  const owner = kind && !isSkillFile(path) ? skillFileOver(path) : undefined;
  if (owner) return kind === 'file' || findSkills([path]).files.length === 0 ? owner : path;
  if (kind !== 'file' || isSkillFile(path)) return path;
  throw new UserError(
    t(
      `${path} belongs to no skill: there is no SKILL.md beside or above it.`,
      `${path} 不属于任何技能：它所在的文件夹及上级都没有 SKILL.md。`,
    ),
  );
}

/** Whether a path names one skill, and not a tree of them or a skill's other file. One that is not there counts as one. */
export function isOneSkill(path: string): boolean {
  const kind = kindOf(path);
  return kind === 'folder' ? readdirSync(path).some(isSkillFile) : !kind || isSkillFile(path);
}
