import { ARMS, type Arm, type Evaluation } from '../records/evaluation';
import { isMeasured, slotKey, slotsOf } from '../records/slots';
import type { Result } from './result';

/** The share of an arm's runs that may measure nothing. Beyond it, those that are left may not be typical. */
export const MAX_UNMEASURED_SHARE = 0.3;

/** McNemar's statistic passes this once in twenty times by chance. */
const MCNEMAR_CRITICAL_VALUE = 3.84;

/** One error leaves both runs of a panel's pair unmeasured, so only the run that caused it counts. */
function errorsIn({ runs, cases }: Evaluation, arm: Arm, caseId?: string): number {
  const paired = cases.filter(({ grading }) => grading === 'panel').map(({ id }) => id);
  return runs
    .filter((run) => run.arm === arm && !isMeasured(run) && run.caseId === (caseId ?? run.caseId))
    .filter(({ end, caseId: id }) => end.kind !== 'answered' || !paired.includes(id)).length;
}

/** Errors that strike one arm, in most runs of a case or beyond chance over all cases, bias the runs that remain. */
function errorsFollowAnArm(evaluation: Evaluation): boolean {
  const gap = (id?: string): number => Math.abs(errorsIn(evaluation, 'with', id) - errorsIn(evaluation, 'without', id));
  const all = errorsIn(evaluation, 'with') + errorsIn(evaluation, 'without');
  if (all === 0) return false;
  const isOneSided = evaluation.cases.some(({ id }) => gap(id) > evaluation.runsPerCase / 2);
  return isOneSided || Math.max(0, gap() - 1) ** 2 / all > MCNEMAR_CRITICAL_VALUE;
}

/** Why an evaluation can give no verdict. It goes by the runs, because even a finished one may have lost a file. */
export function reasonToWithhold(evaluation: Evaluation): Result['withheld'] {
  const ended = evaluation.runs.filter(({ outcome }) => outcome !== 'ungraded');
  const keys = new Set(ended.map(slotKey));
  if (slotsOf(evaluation).some((slot) => !keys.has(slotKey(slot)))) return 'unfinished';
  const hasTooManyErrors = (arm: Arm): boolean => {
    const runs = ended.filter((run) => run.arm === arm);
    return runs.filter((run) => !isMeasured(run)).length / runs.length > MAX_UNMEASURED_SHARE;
  };
  if (ARMS.some(hasTooManyErrors)) return 'too-many-errors';
  // What version 1 stored keeps the verdict that it had.
  if (evaluation.scoring === 'all-or-nothing' || evaluation.shard) return undefined;
  return errorsFollowAnArm(evaluation) ? 'uneven-errors' : undefined;
}
