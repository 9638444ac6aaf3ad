import type { EvaluationDesign } from '../planning/design';
import { hasSameConditions, isSame } from '../planning/matching';
import type { Arm, CaseRecord, Evaluation, EvaluationSetup, Run } from '../records/evaluation';
import { isMeasured, type Slot, slotKey, slotsOf } from '../records/slots';
import { listEvaluations, loadEvaluation } from '../store/store';

const CONTROL_EVERY = 3;

/** Baseline runs 1, 4, 7 and so on are always made again, because a model or a program can change under its name. */
export function isControl({ number }: Slot): boolean {
  return number % CONTROL_EVERY === 1;
}

function runsOf(root: string, source: EvaluationSetup, arm: Arm, target: EvaluationSetup): Run[] {
  const isGradedAlike = ({ id, hash, grading, simulatedTurns }: CaseRecord): boolean =>
    source.cases.some((each) => each.id === id && each.hash === hash && each.grading === grading) &&
    ((grading !== 'judge' && !simulatedTurns) || isSame(source.judge, target.judge));
  const gradings = new Map(target.cases.filter(isGradedAlike).map(({ id, grading }) => [id, grading]));
  if (gradings.size === 0) return [];
  return loadEvaluation(root, source.id)
    .runs.filter((run) => run.arm === arm && gradings.has(run.caseId) && isMeasured(run))
    .map(({ judgeUsage: _paid, ...run }) => ({
      ...run,
      // A panel's grade was relative to the other arm's run, which is not reused, so it must be given again.
      ...(gradings.get(run.caseId) === 'panel' && { outcome: 'ungraded' as const, grades: [] }),
      reusedFrom: run.reusedFrom ?? source.id,
    }));
}

/**
 * Stored runs that can fill an evaluation's empty slots. They are picked by age and number and never by outcome, and
 * only from finished evaluations, since one that was cut short lacks its slowest runs.
 */
export function reusableRuns(root: string, evaluation: Evaluation, design: EvaluationDesign): Run[] {
  const { withArmFrom, fresh, skillFile } = design;
  const arm: Arm = withArmFrom ? 'with' : 'without';
  const isUsable = (source: EvaluationSetup): boolean =>
    withArmFrom
      ? source.id === withArmFrom && source.skill.hash === evaluation.skill.hash
      : !fresh && source.kind === 'effect' && evaluation.kind === 'effect';
  // Shards must not depend on what each machine happens to have stored.
  if (evaluation.shard) return [];
  const slots = slotsOf(evaluation).filter((slot) => slot.arm === arm && (arm === 'with' || !isControl(slot)));
  const empty = new Set(slots.map(slotKey));
  for (const run of evaluation.runs) empty.delete(slotKey(run));
  return (
    listEvaluations(root, skillFile)
      .filter((source) => source.id !== evaluation.id && source.state === 'finished' && !source.shard)
      // Checks that were fitted to some runs may favour one arm on just those runs.
      .filter((source) => !source.regraded)
      .filter((source) => isUsable(source) && hasSameConditions(source, evaluation))
      .flatMap((source) =>
        empty.size > 0 ? runsOf(root, source, arm, evaluation).filter((run) => empty.delete(slotKey(run))) : [],
      )
  );
}
