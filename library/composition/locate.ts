import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ancestors, projectRoot } from '../../workspace/project';
import { FOREIGN_FOLDERS } from '../../workspace/skills';
import { cardOf } from '../card';
import { PROJECT_FOLDERS, userFolders } from '../host-folders';
import type { Mention } from './mentions';

export interface Located {
  /** The real path of its SKILL.md. */
  file: string;
  /** Found only among this user's own skills, so a colleague may not have it. */
  personal: boolean;
}

const MAX_LEVELS = 4;

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isFile() && !FOREIGN_FOLDERS.has(entry.name))
      .map(({ name }) => join(folder, name))
      .sort();
  } catch {
    return [];
  }
}

/** The folders of skills that a skill can reach, nearest first. No whole tree is walked: this runs as the author types. */
function* shelvesAround(skillFolder: string): Generator<string> {
  const above = ancestors(dirname(skillFolder));
  const root = projectRoot(dirname(skillFolder));
  const isProject = root !== above[0] || root === projectRoot(skillFolder);
  const top = isProject ? above.indexOf(root) : above.slice(0, 2).findIndex((folder) => basename(folder) === 'skills');
  yield dirname(skillFolder);
  for (const folder of above.slice(0, top + 1).filter((each, level) => level < MAX_LEVELS || each === root)) {
    yield* [folder, ...PROJECT_FOLDERS.map((hosts) => join(folder, hosts))];
    // Skills sorted into categories, and the skills of plugins.
    for (const child of foldersIn(folder)) yield* [child, join(child, 'skills')];
  }
}

function onShelves(shelves: Iterable<string>, name: string): string | undefined {
  for (const shelf of shelves) {
    const file = join(shelf, name, 'SKILL.md');
    if (existsSync(file)) return file;
  }
  return undefined;
}

/** A skill beside this one whose header has the name, though its folder has another. */
function misfiled(skillFolder: string, name: string): string | undefined {
  return foldersIn(dirname(skillFolder))
    .map((folder) => join(folder, 'SKILL.md'))
    .find((file) => existsSync(file) && cardOf(file).name === name);
}

/** The skill that a mention means. */
export function locate(skillFolder: string, { name, path, form }: Mention): Located | undefined {
  const found = (file: string | undefined, personal: boolean): Located | undefined =>
    file && existsSync(file) ? { file: realpathSync.native(file), personal } : undefined;
  if (path) return found(resolve(skillFolder, path), false);
  const bare = name.replace(/^.*:/, '');
  if (/[\\/]|^\.*$/.test(bare)) return undefined;
  return (
    found(onShelves(shelvesAround(skillFolder), bare), false) ??
    (form === 'guess' ? undefined : found(misfiled(skillFolder, bare), false)) ??
    found(onShelves(userFolders(), bare), true)
  );
}
