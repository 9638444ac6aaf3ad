import type { Verdict } from '../../workspace/settings/evaluation';
import { exactTest, type Stratum, sizeOf } from './exact-test';
import { meanRate, scoreInterval } from './interval';

export interface Comparison {
  verdict: Verdict;
  /** In pass rate, from -1 to 1. */
  difference: number;
  /** Above zero exactly when the verdict is `helps`, and below it exactly when it is `hurts`. */
  interval: [number, number];
  /** Of the interval: 0.98 at a level of 0.01. */
  confidence: number;
  /** The exact test's one-sided p-values. */
  p: { helps: number; hurts: number };
}

const PLACES = 1e6;
// Adding zero turns -0 into 0.
const rounded = (value: number): number => Math.round(value * PLACES) / PLACES + 0;

export function isComparable(stratum: Stratum): boolean {
  return sizeOf(stratum.with) > 0 && sizeOf(stratum.without) > 0;
}

/** The verdict on some runs. `level` is one-sided, and `margin` is the smallest difference that matters. */
export function compareArms(all: Stratum[], { level, margin }: { level: number; margin: number }): Comparison {
  const strata = all.filter(isComparable);
  const p = exactTest(strata);
  const [least, most] = scoreInterval(strata, level);
  // The interval is approximate and the test exact, so zero stays inside until the test too has ruled it out.
  const low = rounded(p.helps <= level ? least : Math.min(least, 0));
  const high = rounded(p.hurts <= level ? most : Math.max(most, 0));
  return {
    verdict: verdictOf(low, high, margin),
    difference: rounded(meanRate(strata, 'with') - meanRate(strata, 'without')),
    interval: [low, high],
    confidence: rounded(1 - 2 * level),
    p,
  };
}

function verdictOf(low: number, high: number, margin: number): Verdict {
  if (low > 0) return 'helps';
  if (high < 0) return 'hurts';
  return low > -margin && high < margin ? 'no-effect' : 'inconclusive';
}
