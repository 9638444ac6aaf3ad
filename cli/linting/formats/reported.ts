import { isAbsolute, relative } from 'node:path';
import type { Score } from '../../../rubric/finding';
import type { PlacedFinding } from '../../../workspace/lint-report';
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
