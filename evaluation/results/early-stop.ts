import { testRulesOf } from '../planning/analyses';
import type { Evaluation } from '../records/evaluation';
import { isMeasured } from '../records/slots';
import { compareSamples, findRegressions } from './compare-samples';
import { samplesOf } from './samples';

/** At this significance level, any tendency towards a regression prevents an early stop. */
const LENIENT_LEVEL = 0.5;
/** One broken case among many lies within the margin, and the later runs would prove it. After two its p-value is 1/12. */
const HINT_OF_EFFECT = 0.2;

/**
 * An interim analysis: whether the first `runsPerCase` runs of each case give a verdict. It reads whole rounds by their
 * numbers, so neither concurrency, reuse nor an interruption changes what it sees.
 */
export function canStopAt(evaluation: Evaluation, runsPerCase: number): boolean {
  // A resumed evaluation may have later runs, which were paid for and are not to be thrown away.
  if (evaluation.runs.some(({ number, reusedFrom }) => number > runsPerCase && !reusedFrom)) return false;
  const runs = evaluation.runs.filter(({ number }) => number <= runsPerCase);
  // It takes the whole plan to tell whether errors, limits or a regression follow the arm.
  if (runs.some((run) => !isMeasured(run) || run.end.kind !== 'answered')) return false;
  const soFar = { ...evaluation, runsPerCase, runs };
  const samples = samplesOf(soFar);
  const { verdict, p } = compareSamples(samples, testRulesOf(soFar));
  if (verdict === 'no-effect') return Math.min(p.helps, p.hurts) > HINT_OF_EFFECT;
  return verdict === 'helps' ? findRegressions(samples, LENIENT_LEVEL).length === 0 : verdict !== 'inconclusive';
}
