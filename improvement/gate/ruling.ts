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

export function mayBeKept(ruling: Ruling | undefined, attended: boolean): boolean {
  return ruling === 'verified' || (ruling === 'unverified' && attended);
}
