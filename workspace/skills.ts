import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { t } from './locale';
import { messageOf, Refusal } from './refusal';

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

/** What a link leads to; `undefined` for one that is dead or loops. */
export function kindOf(path: string, entry?: Dirent): 'file' | 'folder' | undefined {
  try {
    const target = entry && !entry.isSymbolicLink() ? entry : statSync(path);
    if (target.isDirectory()) return 'folder';
    return target.isFile() ? 'file' : undefined;
  } catch {
    return undefined;
  }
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
  const visit = (folder: string): void => {
    try {
      const real = realpathSync.native(folder);
      if (visited.has(real)) return;
      visited.add(real);
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (FOREIGN_FOLDERS.has(entry.name)) continue;
        const path = join(folder, entry.name);
        const kind = kindOf(path, entry);
        if (kind === 'file' && isSkillFile(path)) files.add(path);
        else if (kind === 'folder' && entry.isSymbolicLink()) pending.push(path);
        else if (kind === 'folder') visit(path);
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

/** The absolute path of the SKILL.md that a user means by a file or a skill's folder. */
export function skillFileAt(path: string): string {
  const kind = kindOf(path);
  if (!kind) throw new Refusal(t(`${path} does not exist.`, `${path} 不存在。`));
  if (kind === 'file' && !isSkillFile(path)) {
    throw new Refusal(t(`${path} is not a SKILL.md or a folder.`, `${path} 既不是 SKILL.md，也不是文件夹。`));
  }
  const folder = resolve(kind === 'file' ? dirname(path) : path);
  // From the listing, because macOS and Windows open a file under a name in any case.
  const names = readdirSync(folder).filter(isSkillFile).sort();
  const name = names.find((candidate) => candidate === basename(path)) ?? names[0];
  if (!name) throw new Refusal(t(`There is no SKILL.md in ${path}.`, `${path} 中没有 SKILL.md。`));
  return join(folder, name);
}
