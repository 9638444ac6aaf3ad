import { isDeepStrictEqual } from 'node:util';
import type { Arm, CaseRecord, Evaluation, EvaluationSetup, Run } from '../store/record';
import { listEvaluations, loadEvaluation } from '../store/store';
import { isControl } from './baseline';
import type { Design } from './design';
import { isMeasured, keyOf, slotsOf } from './schedule';

/** Alike once stored, where a field that is `undefined` is absent. */
export function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify([a])), JSON.parse(JSON.stringify([b])));
}

export function isRunAlike(a: EvaluationSetup, b: EvaluationSetup): boolean {
  const conditions = (setup: EvaluationSetup): unknown => [
    setup.runner,
    setup.timeoutMs,
    setup.maxTurns,
    setup.usedSkillsHash,
  ];
  return isSame(conditions(a), conditions(b));
}

/** True where two evaluations ask the same thing of the same agent. */
export function isSameQuestion(a: EvaluationSetup, b: EvaluationSetup): boolean {
  const question = (setup: EvaluationSetup): unknown => [setup.kind, setup.skill, setup.withoutHash, setup.casesHash];
  return isSame(question(a), question(b)) && isRunAlike(a, b);
}

function runsOf(root: string, donor: EvaluationSetup, arm: Arm, taker: EvaluationSetup): Run[] {
  const isGradedAlike = ({ id, hash, grading }: CaseRecord): boolean =>
    donor.cases.some((each) => each.id === id && each.hash === hash && each.grading === grading) &&
    (grading !== 'judge' || isSame(donor.judge, taker.judge));
  const gradings = new Map(taker.cases.filter(isGradedAlike).map(({ id, grading }) => [id, grading]));
  if (gradings.size === 0) return [];
  return loadEvaluation(root, donor.id)
    .runs.filter((run) => run.arm === arm && gradings.has(run.caseId) && isMeasured(run))
    .map(({ judgeUsage: _paid, ...run }) => ({
      ...run,
      // A panel's grade was relative to a partner that stays behind.
      ...(gradings.get(run.caseId) === 'panel' && { outcome: 'ungraded' as const, grades: [] }),
      reusedFrom: run.reusedFrom ?? donor.id,
    }));
}

/**
 * Stored runs that can fill an evaluation's empty slots. They are picked by age and number and never by outcome, and
 * only from finished evaluations, since one that was cut short lacks its slowest runs.
 */
export function reusableRuns(root: string, evaluation: Evaluation, design: Design): Run[] {
  const { withArmFrom, fresh, skillFile } = design;
  const arm: Arm = withArmFrom ? 'with' : 'without';
  const gives = (donor: EvaluationSetup): boolean =>
    withArmFrom
      ? donor.id === withArmFrom && donor.skill.hash === evaluation.skill.hash
      : !fresh && donor.kind === 'effect' && evaluation.kind === 'effect';
  // Shards must not depend on what each machine happens to have stored.
  if (evaluation.shard) return [];
  const slots = slotsOf(evaluation).filter((slot) => slot.arm === arm && (arm === 'with' || !isControl(slot)));
  const empty = new Set(slots.map(keyOf));
  for (const run of evaluation.runs) empty.delete(keyOf(run));
  return listEvaluations(root, skillFile)
    .filter((donor) => donor.id !== evaluation.id && donor.state === 'finished' && !donor.shard)
    .filter((donor) => gives(donor) && isRunAlike(donor, evaluation))
    .flatMap((donor) =>
      empty.size > 0 ? runsOf(root, donor, arm, evaluation).filter((run) => empty.delete(keyOf(run))) : [],
    );
}
