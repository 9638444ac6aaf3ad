import { type Attempt, type Loop, pointsGained } from '../../improvement/record';
import { type Mark, measuredIn, totalOf } from '../../improvement/scorecard';
import { tenths } from '../../rubric/score';
import { t } from '../../workspace/locale';
import { decisionName } from './wording';

export interface Step {
  label: string;
  /** The score of the text after this round. */
  score: Mark;
  /** The round's last attempt; absent at the baseline. */
  attempt?: Attempt;
  /** What became of that attempt, in words. */
  outcome?: string;
}

/** A candidate's score on the baseline's scale: as measured where it was kept, else from what its trial showed. */
export function scoreOf(attempt: Attempt): Mark {
  const dimensions = measuredIn(attempt.before);
  const { points, outOf } = totalOf(attempt.before);
  if (dimensions.every((dimension) => attempt.after[dimension])) return totalOf(attempt.after, dimensions);
  const gain = attempt.before.effect ? pointsGained(attempt) : pointsGained({ ...attempt, trial: undefined });
  return { points: tenths(Math.min(outOf, Math.max(0, points + gain))), outOf };
}

/** The score at the start and after each round. */
export function scoreSteps(loop: Loop): Step[] {
  const { before, attempts } = loop;
  if (!before) return [];
  const lasts = attempts.filter(({ round }, index) => attempts[index + 1]?.round !== round);
  const steps = lasts.map((attempt) => ({
    label: t(`Round ${attempt.round}`, `第 ${attempt.round} 轮`),
    score: attempt.decision === 'kept' ? scoreOf(attempt) : totalOf(attempt.before),
    attempt,
    outcome: decisionName(attempt, loop),
  }));
  return [{ label: t('Baseline', '基线'), score: totalOf(before) }, ...steps];
}
