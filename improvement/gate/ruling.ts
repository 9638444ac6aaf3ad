import { type Attempt, isWorse, type Ruling } from '../record';
import { gainBetween, rulesOf } from '../scorecard';

type Facts = Pick<Attempt, 'objection' | 'trial' | 'panel' | 'before' | 'after'>;

/** More points from the rules; or as many, and more from the architecture panel. */
export function isStructurallyBetter({ before, after }: Facts): boolean {
  const rules = gainBetween(rulesOf(before), rulesOf(after));
  return rules > 0 || (rules === 0 && gainBetween({ architecture: before.architecture }, after) > 0);
}

/** The gate. Only the runs can verify: the score and the panel together can at most earn the author's attention. */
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
