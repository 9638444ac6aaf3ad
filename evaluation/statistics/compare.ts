import type { Verdict } from '../../workspace/settings/evaluation';
import { exactTest } from './exact-test';
import { meanScore, scoreInterval } from './interval';
import { partialScores, type Stratum, sizeOf } from './strata';

export interface Comparison {
  verdict: Verdict;
  /** The difference in mean score, from -1 to 1. */
  difference: number;
  /** Above zero exactly when the verdict is `helps`, and below it exactly when it is `hurts`. */
  interval: [number, number];
  /** The interval's confidence level, which is 0.98 at a significance level of 0.01. */
  confidence: number;
  /** The exact test's one-sided p-values, or its mid-p values where the rules ask for those. */
  p: { helps: number; hurts: number };
}

const ONE_POINT = 0.01;
const PLACES = 1e6;
// Adding zero turns -0 into 0.
export const rounded = (value: number): number => Math.round(value * PLACES) / PLACES + 0;

export function isComparable(stratum: Stratum): boolean {
  return sizeOf(stratum.with) > 0 && sizeOf(stratum.without) > 0;
}

export interface TestRules {
  /** The one-sided significance level. */
  level: number;
  /** The smallest difference that matters. */
  margin: number;
  midP?: boolean;
}

/** The verdict on some runs. */
export function compareArms(all: Stratum[], { level, margin, midP }: TestRules): Comparison {
  const strata = all.filter(isComparable);
  const p = exactTest(strata, midP);
  const difference = meanScore(strata, 'with') - meanScore(strata, 'without');
  const [least, most] = scoreInterval(strata, level);
  // With partial scores the interval is much more cautious than the test, so the test alone may rule zero out.
  const isPartial = strata.some((stratum) => partialScores(stratum).length > 0);
  const [floor, ceiling] = isPartial ? [Math.min(difference, ONE_POINT), Math.max(difference, -ONE_POINT)] : [-1, 1];
  // The interval is approximate and the test exact, so zero stays inside until the test too has ruled it out.
  const low = rounded(p.helps <= level ? Math.max(least, floor) : Math.min(least, 0));
  const high = rounded(p.hurts <= level ? Math.min(most, ceiling) : Math.max(most, 0));
  return {
    verdict: verdictOf(low, high, margin),
    difference: rounded(difference),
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
