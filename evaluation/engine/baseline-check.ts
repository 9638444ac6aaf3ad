import { sum } from '../../workspace/sum';
import { usesMidP } from '../planning/analyses';
import type { Evaluation, Run } from '../records/evaluation';
import { measuredRuns, samplesOf, scoreOf, strataOf } from '../results/samples';
import { exactTest } from '../statistics/exact-test';

/** One case that moves this far shows a change, even where another moves the other way. */
const LARGEST_SHIFT_IN_A_CASE = 0.5;
/** However stale the reused runs are, they turn chance into a verdict no more often than this. */
const LEVEL_OF_NEW_RUNS = 0.05;
const ROUNDING = 1e-9;

export function isReusedBaseline({ arm, reusedFrom }: Run): boolean {
  return arm === 'without' && reusedFrom !== undefined;
}

const mean = (values: number[]): number => sum(values) / values.length;

/** A case with no new run to go by shows nothing. */
function scoresAlike({ runs, margin, scoring }: Evaluation): boolean {
  const meanScore = (some: Run[]): number => mean(some.map((run) => scoreOf(run, scoring)));
  const shifts = [...new Set(runs.filter(isReusedBaseline).map(({ caseId }) => caseId))].map((id) => {
    const own = measuredRuns(runs, id, 'without');
    return meanScore(own.filter((run) => !isReusedBaseline(run))) - meanScore(own.filter(isReusedBaseline));
  });
  return Math.abs(mean(shifts)) <= margin && shifts.every((shift) => Math.abs(shift) <= LARGEST_SHIFT_IN_A_CASE);
}

/** The exact test finds a steady difference however small, so a drift within the margin could pass for an effect. */
function newRunsAgree(evaluation: Evaluation, runsPerCase: number): boolean {
  const { runs, cases, scoring, level } = evaluation;
  const tested = (some: Run[], midP = false): ReturnType<typeof exactTest> =>
    exactTest(strataOf(samplesOf({ cases, runs: some }), scoring), midP);
  const analysed = runs.filter(({ number }) => number <= runsPerCase);
  const all = tested(analysed, usesMidP(evaluation));
  const made = tested(analysed.filter((run) => !isReusedBaseline(run)));
  return (['helps', 'hurts'] as const).every(
    (side) => all[side] > level + ROUNDING || made[side] <= LEVEL_OF_NEW_RUNS + ROUNDING,
  );
}

/** Whether the reused baseline runs may stay, for an analysis of the first `runsPerCase` runs of each case. */
export function baselineHolds(evaluation: Evaluation, runsPerCase: number): boolean {
  return !evaluation.runs.some(isReusedBaseline) || (scoresAlike(evaluation) && newRunsAgree(evaluation, runsPerCase));
}
