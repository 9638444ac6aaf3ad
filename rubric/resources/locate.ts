import { posix } from 'node:path';
import { once } from '../instructions/once';
import type { SkillFiles } from '../snapshot';

export interface Located {
  /** From the skill's folder, in its true letter case. */
  path: string;
  kind: 'file' | 'folder';
  /** False where it is only found by a file system that ignores letter case. */
  exact: boolean;
}

/** A backslash, a part that is empty or `.`, or a `..` after a name. */
const ROUNDABOUT = /\\|(?:^|\/)\.?(?:\/|$)|(?<!(?:^|\/)\.\.)\/\.\.(?:\/|$)/;

/** A path as seen from the skill's folder, with no `./` or closing slash. */
export function joined(folder: string, path: string): string {
  const whole = folder === '.' ? path : `${folder}/${path}`;
  if (!ROUNDABOUT.test(whole)) return whole;
  return posix.join(folder, path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

// macOS stores an accented letter as two characters, where people type one.
const same = (entry: string, name: string): boolean => entry === name || entry.normalize() === name.normalize();

const withoutSlash = (entry: string): string => (entry.endsWith('/') ? entry.slice(0, -1) : entry);

export function locate(files: SkillFiles, path: string): Located | undefined {
  const found: Located = { path: '.', kind: 'folder', exact: true };
  for (const name of path.split('/')) {
    const entry = name === '.' || name === '..' ? `${name}/` : entryFor(files.list(found.path) ?? [], name);
    if (entry === undefined) return undefined;
    const bare = withoutSlash(entry);
    found.kind = bare === entry ? 'file' : 'folder';
    found.exact &&= same(bare, name);
    found.path = joined(found.path, bare);
  }
  return found;
}

/** A path as far as its first part that is absent, which all the files of a moved folder share. A top folder is too wide. */
export function absentPart(path: string, files: SkillFiles): string | undefined {
  const parts = path.split('/');
  const leads = parts.map((_, at) => parts.slice(0, at + 1).join('/'));
  return leads.slice(Math.min(1, leads.length - 1)).find((lead) => !locate(files, lead));
}

const indexes = new WeakMap<readonly string[], Map<string, string>>();

function entryFor(entries: readonly string[], name: string): string | undefined {
  let index = indexes.get(entries);
  if (!index) {
    const named = entries.map((entry) => [withoutSlash(entry).normalize(), entry] as const);
    // Exact names come last, so that they win over another entry's lower-case form.
    index = new Map([...named.map(([key, entry]) => [key.toLowerCase(), entry] as const), ...named]);
    indexes.set(entries, index);
  }
  return index.get(name.normalize()) ?? index.get(name.normalize().toLowerCase());
}

/** In a worktree or a submodule, `.git` is a file. */
export function isRepositoryRoot(files: SkillFiles, folder: string): boolean {
  return files.list(folder)?.some((entry) => withoutSlash(entry) === '.git') ?? false;
}

const MAX_FILES = 2000;
const MAX_DEPTH = 6;
const NOT_SHIPPED = /^(?:\..*|node_modules|__pycache__|venv)\/?$/;

/** The files that a skill ships, shallowest first. Skills nested in it keep their own. */
export const shippedFiles: (files: SkillFiles) => readonly string[] = once(walk);

function walk(files: SkillFiles): string[] {
  const shipped: string[] = [];
  const folders = ['.'];
  for (const folder of folders) {
    const entries = files.list(folder) ?? [];
    if (folder !== '.' && entries.includes('SKILL.md')) continue;
    for (const entry of entries.toSorted()) {
      if (NOT_SHIPPED.test(entry)) continue;
      const path = folder === '.' ? entry : `${folder}/${entry}`;
      if (!entry.endsWith('/')) shipped.push(path);
      else if (path.split('/').length <= MAX_DEPTH) folders.push(path.slice(0, -1));
      if (shipped.length + folders.length > MAX_FILES) return shipped;
    }
  }
  return shipped;
}
