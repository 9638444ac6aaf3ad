import { measuredRuns, scoreOf } from '../results/samples';
import { sum } from '../statistics/exact-test';
import type { Evaluation, Run } from '../store/record';
import type { Slot } from './schedule';

const CONTROL_EVERY = 3;
/** One case that moves this far shows a change, even where another moves the other way. */
const LARGEST_SHIFT_IN_A_CASE = 0.5;

/** Baseline runs 1, 4, 7 and so on are always made anew: a model or a program can change under its name. */
export function isControl({ number }: Slot): boolean {
  return number % CONTROL_EVERY === 1;
}

export function isReusedBaseline({ arm, reusedFrom }: Run): boolean {
  return arm === 'without' && reusedFrom !== undefined;
}

const mean = (values: number[]): number => sum(values) / values.length;

/** Whether the new baseline runs score as the reused ones did. A case with no new run to go by shows nothing. */
export function baselineHolds({ runs, margin, scoring }: Evaluation): boolean {
  const meanScore = (some: Run[]): number => mean(some.map((run) => scoreOf(run, scoring)));
  const shifts = [...new Set(runs.filter(isReusedBaseline).map(({ caseId }) => caseId))].map((id) => {
    const own = measuredRuns(runs, id, 'without');
    return meanScore(own.filter((run) => !isReusedBaseline(run))) - meanScore(own.filter(isReusedBaseline));
  });
  if (shifts.length === 0) return true;
  return Math.abs(mean(shifts)) <= margin && shifts.every((shift) => Math.abs(shift) <= LARGEST_SHIFT_IN_A_CASE);
}
