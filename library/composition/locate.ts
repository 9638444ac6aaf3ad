import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ancestors, rootFinder } from '../../workspace/project';
import { FOREIGN_FOLDERS } from '../../workspace/skills';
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

/**
 * The folders of skills that a skill in `parent` can reach, nearest first. `root` is empty outside a project. No whole
 * tree is walked: this runs as the author types.
 */
function* shelvesAround(parent: string, root: string): Generator<string> {
  const above = ancestors(parent);
  const top = root ? above.indexOf(root) : above.slice(0, 2).findIndex((folder) => basename(folder) === 'skills');
  yield parent;
  for (const folder of above.slice(0, top + 1).filter((each, level) => level < MAX_LEVELS || each === root)) {
    yield* [folder, ...PROJECT_FOLDERS.map((hosts) => join(folder, hosts))];
    // Skills sorted into categories, and the skills of plugins.
    for (const child of foldersIn(folder)) yield* [child, join(child, 'skills')];
  }
}

function findByFolderName(skillsFolders: string[], name: string): string | undefined {
  return skillsFolders.map((skillsFolder) => join(skillsFolder, name, 'SKILL.md')).find(existsSync);
}

/** Indexes a folder's skills by the names in their frontmatter, which may differ from their folders' names. */
function byFrontmatterName(skillsFolder: string, nameOf: (file: string) => string): Map<string, string> {
  const files = foldersIn(skillsFolder).map((folder) => join(folder, 'SKILL.md'));
  return new Map(files.filter(existsSync).map((file) => [nameOf(file), file]));
}

function cached<Value>(work: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key) ?? work(key);
    known.set(key, value);
    return value;
  };
}

/** Gives the skill that a mention means. */
export type Locator = (skillFolder: string, mention: Mention) => Located | undefined;

/** The locator caches each folder that it reads, so make a new one to see changes. */
export function locator(nameOf: (file: string) => string): Locator {
  const [rootOf, exists] = [rootFinder(), cached(existsSync)];
  const shelvesIn = cached((root) => cached((parent) => [...new Set(shelvesAround(parent, root))].filter(exists)));
  const shelvesOf = (skillFolder: string): string[] => {
    const [parent, root] = [dirname(skillFolder), rootOf(dirname(skillFolder))];
    const isProject = root !== parent || root === rootOf(skillFolder);
    return shelvesIn(isProject ? root : '')(parent);
  };
  const namesOn = cached((skillsFolder) => byFrontmatterName(skillsFolder, nameOf));
  let personalShelves: string[] | undefined;
  const found = (file: string | undefined, personal: boolean): Located | undefined =>
    file && existsSync(file) ? { file: realpathSync.native(file), personal } : undefined;
  return (skillFolder, { name, path, form }) => {
    if (path) return found(resolve(skillFolder, path), false);
    const bare = name.replace(/^.*:/, '');
    if (/[\\/]|^\.*$/.test(bare)) return undefined;
    personalShelves ??= userFolders().filter(exists);
    return (
      found(findByFolderName(shelvesOf(skillFolder), bare), false) ??
      (form === 'guess' ? undefined : found(namesOn(dirname(skillFolder)).get(bare), false)) ??
      found(findByFolderName(personalShelves, bare), true)
    );
  };
}
