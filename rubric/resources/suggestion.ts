import { posix } from 'node:path';
import { nearest } from '../nearest';
import type { SkillFiles } from '../snapshot';
import { joined, locate, shippedFiles } from './locate';
import type { NamedPath } from './named-path';
import { locateAbove } from './repository';

const stemOf = (path: string): string =>
  path
    .slice(path.lastIndexOf('/') + 1)
    .replace(/\.[^.]*$/, '')
    .toLowerCase();

/** The shipped file that an absent path most likely meant: the same name elsewhere, or a name a few slips away. */
export function nearestFile(path: string, files: SkillFiles): string | undefined {
  const candidates = shippedFiles(files).filter((file) => file !== 'SKILL.md');
  const stem = stemOf(path);
  const extension = posix.extname(path);
  const sameKind = candidates.filter((file) => file.endsWith(extension));
  const closeStem = nearest(stem, sameKind.map(stemOf), Math.min(4, Math.floor(stem.length / 3)));
  const alike =
    closeStem === undefined
      ? candidates.filter((file) => stemOf(file) === stem)
      : sameKind.filter((file) => stemOf(file) === closeStem);
  return nearest(path, alike, Number.POSITIVE_INFINITY);
}

/** What a path that climbs out of the skill led to before a move: its longest ending that is found from here or above. */
function beforeMove(path: string, files: SkillFiles): string | undefined {
  const parts = path.split('/').filter((part) => part !== '..');
  // A file's name alone is found by chance.
  const endings = parts.slice(0, -1).map((_, from) => parts.slice(from).join('/'));
  return endings.map((ending) => locate(files, ending) ?? locateAbove(files, ending)).find(Boolean)?.path;
}

/** The same path in a folder over the skill, or in the one neighbour that has it among those that the text names. */
export function fileNearby({ path, parsed: { skill } }: NamedPath): string | undefined {
  if (path.startsWith('../')) return beforeMove(path, skill.files);
  const [only, second] = (skill.files.list('..') ?? [])
    .filter((entry) => entry.endsWith('/') && skill.text.includes(entry))
    .flatMap((entry) => locate(skill.files, joined('..', entry + path))?.path ?? []);
  return locateAbove(skill.files, path)?.path ?? (second ? undefined : only);
}

/** The file to offer in place of an absent one. */
export function fileMeant(named: NamedPath): string | undefined {
  const { path, parsed } = named;
  return fileNearby(named) ?? (path.startsWith('../') ? undefined : nearestFile(path, parsed.skill.files));
}
