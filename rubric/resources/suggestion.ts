import { posix } from 'node:path';
import { nearest } from '../nearest';
import type { SkillFiles } from '../snapshot';
import { shippedFiles } from './locate';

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
