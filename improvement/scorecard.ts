import * as z from 'zod';
import type { Score } from '../rubric/finding';
import { dimensionName, tenths, totalPoints } from '../rubric/score';
import { t } from '../workspace/locale';

/** The order is the rubric's, because it gives each dimension its number. */
export const DIMENSIONS = [
  'frontmatter',
  'workflow',
  'failure-modes',
  'checkpoints',
  'specificity',
  'resources',
  'architecture',
  'effect',
  'blacklist',
] as const;
export type AnyDimension = (typeof DIMENSIONS)[number];

const markSchema = z.object({ points: z.number(), outOf: z.number() });
export type Mark = z.infer<typeof markSchema>;

/** A dimension that is absent was not measured. */
export const scorecardSchema = z.partialRecord(z.enum(DIMENSIONS), markSchema);
export type Scorecard = z.infer<typeof scorecardSchema>;

export function nameOf(dimension: AnyDimension): string {
  if (dimension === 'architecture') return t('Architecture', '架构');
  return dimension === 'effect' ? t('Measured effect', '实测效果') : dimensionName(dimension, t);
}

export function measuredIn(...cards: Scorecard[]): AnyDimension[] {
  return DIMENSIONS.filter((dimension) => cards.every((card) => card[dimension]));
}

export function totalOf(card: Scorecard, dimensions: AnyDimension[] = measuredIn(card)): Mark {
  return totalPoints(dimensions.flatMap((dimension) => card[dimension] ?? []));
}

/** Compares only the dimensions that both scorecards have, so that measuring one more does not count as a gain. */
export function gainBetween(before: Scorecard, after: Scorecard): number {
  const shared = measuredIn(before, after);
  return tenths(totalOf(after, shared).points - totalOf(before, shared).points);
}

export function rulesOf({
  architecture: _architecture,
  effect: _effect,
  ...rules
}: Scorecard): Partial<Score['dimensions']> {
  return rules;
}

/** The dimension with the most points to gain. One that was tried in vain waits until the others have had as many turns. */
export function weakestDimension(card: Scorecard, triedInVain: AnyDimension[]): AnyDimension | undefined {
  const open = DIMENSIONS.flatMap((dimension) => {
    const mark = card[dimension];
    if (!mark || mark.points >= mark.outOf) return [];
    const turns = triedInVain.filter((tried) => tried === dimension).length;
    return { dimension, turns, share: mark.points / mark.outOf, lost: mark.outOf - mark.points };
  });
  return open.sort((a, b) => a.turns - b.turns || b.lost - a.lost || a.share - b.share)[0]?.dimension;
}
