import { existsSync, readdirSync, readlinkSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { parseJson, valueOrThrow } from '../../workspace/files/json-file';
import { optionalText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';
import { FOREIGN_FOLDERS, kindOf } from '../../workspace/skills';
import { portablePath } from '../ledger/file';

/** In an archived folder, the links that were removed with it. */
export const LINKS_FILE = '.skillgauge-links.json';

export interface Link {
  path: string;
  /** As the link has it, which may be relative. */
  target: string;
}

const linksSchema = z.object({
  version: z.literal(1),
  links: z.array(z.object({ path: z.string(), target: z.string() })),
});

export const linkAt = (path: string): Link => ({ path, target: readlinkSync(path) });

function linksUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) return existsSync(path) ? path : [];
      return entry.isDirectory() && !FOREIGN_FOLDERS.has(entry.name) ? linksUnder(path) : [];
    });
  } catch {
    // The survey names a folder that cannot be read.
    return [];
  }
}

/** The links under these folders that lead somewhere. */
export function liveLinks(folders: string[]): string[] {
  const present = folders.filter((folder) => kindOf(folder) === 'folder');
  return [...new Set(present.flatMap((folder) => linksUnder(realpathSync.native(folder))))];
}

/** Paths are kept from `root`, so that they hold when the project moves. */
export function saveLinks(archive: string, root: string, links: Link[]): void {
  const portable = links.map(({ path, target }) => ({ path: portablePath(root, path), target }));
  writeWhole(join(archive, LINKS_FILE), `${JSON.stringify({ version: 1, links: portable }, null, 2)}\n`);
}

export function savedLinks(archive: string, root: string): Link[] {
  const file = join(archive, LINKS_FILE);
  const text = optionalText(file);
  const links = text ? valueOrThrow(parseJson(text, linksSchema), file, text).links : [];
  return links.map(({ path, target }) => ({ path: resolve(root, path), target }));
}

export function makeLink({ path, target }: Link): void {
  // On Windows a junction needs no special rights. Other systems ignore the type.
  symlinkSync(target, path, kindOf(resolve(dirname(path), target)) === 'file' ? 'file' : 'junction');
}
