import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  unlinkSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { isWithin } from '../../workspace/cases/places';
import { renameFolder } from '../../workspace/files/rename-folder';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { isSkillFile } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { ownerOfHostFolder, userFolders } from '../host-folders';
import type { Move } from '../ledger/events';
import { appendEvent, portablePath, readLedger } from '../ledger/file';
import type { Scope } from '../survey';
import { LINKS_FILE, type Link, linkAt, liveLinks, makeLink, savedLinks, saveLinks } from './links';

export interface Archived {
  name: string;
  /** Where the folder was, and where it lies now. */
  from: string;
  archive: string;
  reason?: string;
  at: string;
}

/** True for a link too, even one that leads nowhere. */
export const isTaken = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Finds the project whose archive serves a folder of skills. It is never inside a folder that a host searches. */
function archiveRootOf(skillsFolder: string): string {
  const root = projectRoot(skillsFolder);
  return ownerOfHostFolder(root) ?? root;
}

const isLink = (path: string): boolean => lstatSync(path).isSymbolicLink();

/** Archived files get this ending, because hosts and linters treat any SKILL.md as a live skill. */
const ARCHIVED_ENDING = '.archived';

function renameSkillFiles(folder: string, from: string, to: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const stem = path.slice(0, path.length - from.length);
    if (entry.isDirectory()) renameSkillFiles(path, from, to);
    else if (path.endsWith(from) && isSkillFile(stem) && !isTaken(stem + to)) renameSync(path, stem + to);
  }
}

function moveFolder(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameFolder(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    rmSync(from, { recursive: true });
  }
}

/**
 * Moves a skill's folder, whole, to `.skillgauge/archive/`, and removes the links under `searched` that led to it.
 * If the folder is itself a link, only the link is archived, because its target is not ours to move.
 */
export function archiveSkill(folder: string, name: string, reason: string, searched: string[] = []): Archived {
  const root = archiveRootOf(dirname(folder));
  const first = join(root, '.skillgauge', 'archive', basename(folder));
  let archive = first;
  for (let number = 2; isTaken(archive); number++) archive = `${first}-${number}`;
  // Record before moving, so that a killed process never leaves a moved folder that cannot be restored.
  const skill = { name, path: portablePath(root, folder) };
  appendEvent(root, { type: 'archival', skill, archive: portablePath(root, archive), reason });
  const live = liveLinks(searched);
  const links: Link[] = isLink(folder) ? [linkAt(folder)] : [];
  if (links.length > 0) {
    saveLinks(archive, root, links);
    unlinkSync(folder);
  } else moveFolder(folder, archive);
  renameSkillFiles(dirname(archive), '', ARCHIVED_ENDING);
  const dangling = live.filter((link) => isTaken(link) && !existsSync(link)).map(linkAt);
  if (dangling.length > 0) saveLinks(archive, root, [...links, ...dangling]);
  for (const { path } of dangling) unlinkSync(path);
  return { name, from: folder, archive, reason, at: new Date().toISOString() };
}

/** A ledger may come from a clone, so only paths inside the project or the hosts' folders are accepted. */
function archivedIn(root: string): (Archived & { root: string })[] {
  const moves = readLedger(root).events.filter((event): event is Move => event.type === 'archival');
  const latest = new Map(moves.map((move) => [move.archive, move]));
  const homes = root === homedir() ? [root, ...userFolders()] : [root];
  return [...latest.values()]
    .map(({ skill, archive, reason, at }) => {
      return { root, name: skill.name, from: resolve(root, skill.path), archive: resolve(root, archive), reason, at };
    })
    .filter(({ archive }) => dirname(archive) === join(root, '.skillgauge', 'archive') && isTaken(archive))
    .filter(({ from }) => homes.some((home) => isWithin(home, from)));
}

/** What lies in the archives of a library, newest first. */
export function archivedSkills({ roots, personal }: Scope): (Archived & { root: string })[] {
  // Outside any repository, each folder of skills keeps its own archive.
  const nested = (root: string): string[] =>
    globSync('**/.skillgauge/archive', {
      cwd: root,
      onlyDirectories: true,
      dot: true,
      deep: 5,
      ignore: ['**/{node_modules,.git}/**'],
    });
  const skillsFolders = roots.flatMap((root) => [
    root,
    ...nested(root).map((archive) => resolve(root, archive, '../..')),
  ]);
  const archiveRoots = new Set([...skillsFolders.map(archiveRootOf), ...(personal ? [homedir()] : [])]);
  return [...archiveRoots].flatMap(archivedIn).sort((a, b) => b.at.localeCompare(a.at));
}

/** An archive may come from a clone, so only links inside the library's folders are restored. */
function restoreLink(link: Link, skillFolder: string, roots: string[]): void {
  const allowedFolders = [...roots, ...userFolders()].filter((folder) => existsSync(folder));
  const isOurs = allowedFolders.some((folder) => isWithin(realpathSync.native(folder), link.path));
  if (link.path !== skillFolder && !isOurs) return;
  mkdirSync(dirname(link.path), { recursive: true });
  makeLink(link);
}

/** Puts a skill back where it was. It is named by its name, or by its folder in the archive. */
export function restoreSkill(scope: Scope, named: string): Archived {
  const all = archivedSkills(scope);
  const found =
    all.find(({ archive }) => archive === resolve(named)) ??
    all.find(({ name, archive }) => [name, basename(archive)].includes(named));
  if (!found) throw new UserError(t(`No skill named ${named} is in the archive.`, `归档中没有名为 ${named} 的技能。`));
  const { root, ...archived } = found;
  const { name, from, archive } = archived;
  if (isTaken(from)) {
    throw new UserError(t(`${from} is in use again. Move it away first.`, `${from} 已被占用，请先将其移走。`));
  }
  const links = savedLinks(archive, root);
  if (links.some(({ path }) => path === from)) rmSync(archive, { recursive: true });
  else {
    moveFolder(archive, from);
    if (!isLink(from)) {
      rmSync(join(from, LINKS_FILE), { force: true });
      renameSkillFiles(from, ARCHIVED_ENDING, '');
    }
  }
  for (const link of links.filter(({ path }) => !isTaken(path)))
    restoreLink(link, from, [root, ...scope.roots.map(projectRoot)]);
  appendEvent(root, {
    type: 'restoration',
    skill: { name, path: portablePath(root, from) },
    archive: portablePath(root, archive),
  });
  return archived;
}
