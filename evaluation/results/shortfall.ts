import { isMeasured, keyOf, slotsOf } from '../planning/schedule';
import { ARMS, type Arm, type Evaluation } from '../store/record';
import type { Result } from './result';

/** The share of an arm's runs that may measure nothing. Beyond it, those that are left may not be typical. */
export const MOST_UNMEASURED = 0.3;

/** What an evaluation, or a shard's part of one, lacks. Read from its runs: a finished one may have lost a file. */
export function shortfallOf(evaluation: Evaluation): Result['withheld'] {
  const ended = evaluation.runs.filter(({ outcome }) => outcome !== 'ungraded');
  const keys = new Set(ended.map(keyOf));
  if (slotsOf(evaluation).some((slot) => !keys.has(keyOf(slot)))) return 'unfinished';
  const isThin = (arm: Arm): boolean => {
    const runs = ended.filter((run) => run.arm === arm);
    return runs.filter((run) => !isMeasured(run)).length / runs.length > MOST_UNMEASURED;
  };
  return ARMS.some(isThin) ? 'too-many-errors' : undefined;
}
