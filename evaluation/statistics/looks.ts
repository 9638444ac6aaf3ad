import { type Counts, type Stratum, sizeOf } from './exact-test';
import { meanRate, standardError } from './interval';
import { criticalValue } from './normal';

/** The chance, at each look, of calling a skill that does nothing `helps`. Over all of them it is at most 5%. */
export const LEVEL = 0.01;
export const MAX_LOOKS = 5;

/** Further runs are planned so that they settle the matter four times in five. */
const RISK_OF_MISSING = 0.2;
const MOST_RUNS_PER_CASE = 200;

/** The same rate over `size` runs, drawn a little towards a half: five passes in five do not promise a hundred. */
function projected(counts: Counts, size: number): Counts {
  const rate = (counts.passed + 0.1) / (sizeOf(counts) + 0.2);
  return { passed: rate * size, failed: (1 - rate) * size };
}

/**
 * About how many more runs of each case in each arm would give a verdict, if the rates seen are the true ones. Where no
 * reasonable number would, it offers as many again.
 */
export function runsToSettle(
  strata: Stratum[],
  { level, margin, runsPerCase }: { level: number; margin: number; runsPerCase: number },
): { runsPerCase: number; settles: boolean } {
  const reach = criticalValue(level) + criticalValue(RISK_OF_MISSING);
  const difference = meanRate(strata, 'with') - meanRate(strata, 'without');
  const clears = (grown: Stratum[], edge: number): boolean =>
    Math.abs(difference - edge) > reach * standardError(grown, edge);
  for (let size = runsPerCase + 1; size <= runsPerCase + MOST_RUNS_PER_CASE; size = Math.ceil(size * 1.05)) {
    const grown = strata.map((s) => ({ with: projected(s.with, size), without: projected(s.without, size) }));
    const isRuledOut = Math.abs(difference) < margin && clears(grown, margin) && clears(grown, -margin);
    if (clears(grown, 0) || isRuledOut) return { runsPerCase: size - runsPerCase, settles: true };
  }
  return { runsPerCase, settles: false };
}
