import { ARMS, type Arm, type Evaluation } from '../records/evaluation';
import { isMeasured, slotKey, slotsOf } from '../records/slots';
import type { Result } from './result';

/** The share of an arm's runs that may measure nothing. Beyond it, those that are left may not be typical. */
export const MAX_UNMEASURED_SHARE = 0.3;

/** McNemar's statistic passes this once in twenty times by chance. */
const UNEVEN_BEYOND_CHANCE = 3.84;

/** A panel's pair is lost together, so only the run that caused it counts. */
function errorsIn({ runs, cases }: Evaluation, arm: Arm, caseId?: string): number {
  const paired = cases.filter(({ grading }) => grading === 'panel').map(({ id }) => id);
  return runs
    .filter((run) => run.arm === arm && !isMeasured(run) && run.caseId === (caseId ?? run.caseId))
    .filter(({ end, caseId: id }) => end.kind !== 'answered' || !paired.includes(id)).length;
}

/** Whether errors follow an arm: in most runs of one case, or over all cases beyond chance. The rest are then a selection. */
function errorsFollowAnArm(evaluation: Evaluation): boolean {
  const gap = (id?: string): number => Math.abs(errorsIn(evaluation, 'with', id) - errorsIn(evaluation, 'without', id));
  const all = errorsIn(evaluation, 'with') + errorsIn(evaluation, 'without');
  if (all === 0) return false;
  const isOneSided = evaluation.cases.some(({ id }) => gap(id) > evaluation.runsPerCase / 2);
  return isOneSided || Math.max(0, gap() - 1) ** 2 / all > UNEVEN_BEYOND_CHANCE;
}

/** What an evaluation, or a shard's part of one, lacks. Read from its runs: a finished one may have lost a file. */
export function reasonToWithhold(evaluation: Evaluation): Result['withheld'] {
  const ended = evaluation.runs.filter(({ outcome }) => outcome !== 'ungraded');
  const keys = new Set(ended.map(slotKey));
  if (slotsOf(evaluation).some((slot) => !keys.has(slotKey(slot)))) return 'unfinished';
  const isThin = (arm: Arm): boolean => {
    const runs = ended.filter((run) => run.arm === arm);
    return runs.filter((run) => !isMeasured(run)).length / runs.length > MAX_UNMEASURED_SHARE;
  };
  if (ARMS.some(isThin)) return 'too-many-errors';
  // What version 1 stored keeps the verdict that it had.
  if (evaluation.scoring === 'all-or-nothing' || evaluation.shard) return undefined;
  return errorsFollowAnArm(evaluation) ? 'uneven-errors' : undefined;
}
