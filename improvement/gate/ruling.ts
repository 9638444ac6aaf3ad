import { type Attempt, isWorse, type Ruling } from '../record';
import { gainBetween, rulesOf } from '../scorecard';

type Facts = Pick<Attempt, 'objection' | 'trial' | 'panel' | 'before' | 'after'>;

/** Whether the rules give more points, or they give the same and the architecture panel gives more. */
export function isStructurallyBetter({ before, after }: Facts): boolean {
  const rules = gainBetween(rulesOf(before), rulesOf(after));
  return rules > 0 || (rules === 0 && gainBetween({ architecture: before.architecture }, after) > 0);
}

/** Only runs can verify a gain. A better score and a favourable panel can at most put the candidate to the author. */
export function rulingOn(facts: Facts): Ruling {
  const { objection, trial, panel } = facts;
  if (objection) return 'refused';
  if (!trial?.evidence || trial.evidence.withheld) return 'unmeasured';
  if (trial.evidence.verdict === 'helps') return 'verified';
  if (isWorse(trial.evidence)) return 'worse';
  return isStructurallyBetter(facts) && panel && panel.won > panel.lost ? 'unverified' : 'no-gain';
}

/** An edit that is wholly the author's, such as a typo fixed, need not be a gain. One that began as a model's must. */
export function isHarmlessEdit({ ruling, by, dimension }: Pick<Attempt, 'ruling' | 'by' | 'dimension'>): boolean {
  return ruling === 'no-gain' && by === 'author' && !dimension;
}

export function mayBeKept(attempt: Pick<Attempt, 'ruling' | 'by' | 'dimension'>, attended: boolean): boolean {
  return attempt.ruling === 'verified' || (attended && (attempt.ruling === 'unverified' || isHarmlessEdit(attempt)));
}
