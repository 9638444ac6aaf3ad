import { isAbsolute, posix, relative } from 'node:path';
import type { Score } from '../../../rubric/finding';
import type { PlacedFinding, PlacedRelated } from '../../../workspace/linting/report';
import { withForwardSlashes } from '../../../workspace/snapshot';

/** One file in the output. A lesson has no score. */
export interface Reported {
  path: string;
  score?: Score;
  findings: PlacedFinding[];
}

/** From the working folder, with forward slashes, as CI systems expect it. */
export function shownPath(file: string, asGiven: string[]): string {
  const path = relative(process.cwd(), file);
  const isOutside = path.startsWith('..') && asGiven.some(isAbsolute);
  return withForwardSlashes(isOutside ? file : path);
}

export type ShownPlace = PlacedRelated & { path: string };

/** A finding's related places, with paths that start where that of its file does. */
export function relatedOf(path: string, { related }: PlacedFinding): ShownPlace[] | undefined {
  return related?.map((place) => ({ ...place, path: place.path ? posix.join(posix.dirname(path), place.path) : path }));
}

/** For formats that can point into any file: where the fault itself is, and the other places. */
export function placesOf(path: string, finding: PlacedFinding): { fault: ShownPlace; others: ShownPlace[] } {
  const [own, related] = [{ ...finding, path }, relatedOf(path, finding) ?? []];
  const fault = related.find(({ isFault }) => isFault) ?? own;
  return { fault, others: [own, ...related].filter((place) => place !== fault) };
}
