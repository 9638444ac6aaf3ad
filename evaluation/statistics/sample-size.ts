import { type Moments, meanScore, momentsOf, standardError } from './interval';
import { criticalValue } from './normal';
import type { Counts, Stratum } from './strata';

/** Further runs are planned so that they settle the matter four times in five. */
const RISK_OF_MISSING = 0.2;

const MAX_RUNS_PER_CASE = 200;

/** Projects the scores onto `size` runs, shrunk a little towards a half, because a small sample overstates extremes. */
function projected(counts: Counts, size: number): Moments {
  const seen = momentsOf(counts);
  const trust = seen.size / (seen.size + 0.2);
  return { size, mean: seen.mean * trust + (1 - trust) / 2, slack: seen.slack * trust };
}

/**
 * About how many more runs of each case in each arm would give a verdict, if the scores seen are typical. Where no
 * reasonable number would, it offers as many again.
 */
export function runsToSettle(
  strata: Stratum[],
  { level, margin, runsPerCase }: { level: number; margin: number; runsPerCase: number },
): { runsPerCase: number; settles: boolean } {
  const reach = criticalValue(level) + criticalValue(RISK_OF_MISSING);
  const difference = meanScore(strata, 'with') - meanScore(strata, 'without');
  const clears = (grown: Stratum<Moments>[], edge: number): boolean =>
    Math.abs(difference - edge) > reach * standardError(grown, edge);
  for (let size = runsPerCase + 1; size <= runsPerCase + MAX_RUNS_PER_CASE; size = Math.ceil(size * 1.05)) {
    const grown = strata.map((s) => ({ with: projected(s.with, size), without: projected(s.without, size) }));
    const isRuledOut = Math.abs(difference) < margin && clears(grown, margin) && clears(grown, -margin);
    if (clears(grown, 0) || isRuledOut) return { runsPerCase: size - runsPerCase, settles: true };
  }
  return { runsPerCase, settles: false };
}
