import { type Points, tenths } from '../../rubric/score';
import type { Comparison } from '../statistics/compare';

const EFFECT_WEIGHT = 23;
/** The gain in score that earns every point. Few skills that have been measured gain more. */
const FULL_GAIN = 0.5;

/** Dimension 8. Only a gain that has been shown earns points, in proportion to its size. */
export function effectPoints({ verdict, difference }: Pick<Comparison, 'verdict' | 'difference'>): Points {
  const share = verdict === 'helps' ? Math.min(1, difference / FULL_GAIN) : 0;
  return { points: tenths(EFFECT_WEIGHT * share), outOf: EFFECT_WEIGHT };
}
