import { ARMS, type Arm, type EvaluationSetup, type Run } from './evaluation';

/** Identifies one run in an evaluation, whether or not it has been made. */
export type Slot = Pick<Run, 'caseId' | 'arm' | 'number'>;

export function slotKey({ caseId, arm, number }: Slot): string {
  return JSON.stringify([caseId, arm, number]);
}

export function partnerOf({ caseId, arm, number }: Slot): Slot {
  return { caseId, arm: arm === 'with' ? 'without' : 'with', number };
}

export function isMeasured({ outcome }: Run): boolean {
  return outcome === 'passed' || outcome === 'failed';
}

/** The pairs in which both arms' runs measured something. */
export function measuredPairs(runs: Run[]): Record<Arm, Run>[] {
  const measured = new Map(runs.filter(isMeasured).map((run) => [slotKey(run), run]));
  return [...measured.values()].flatMap((run) => {
    const partner = run.arm === 'with' && measured.get(slotKey(partnerOf(run)));
    return partner ? { with: run, without: partner } : [];
  });
}

/**
 * An evaluation's runs in the order in which they start. The two runs of a pair are neighbours and take turns to go
 * first, so that a slow hour or a warm cache favours neither arm. A shard takes whole pairs, for the panel's sake.
 */
export function slotsOf({
  cases,
  runsPerCase,
  shard,
  kind,
}: Pick<EvaluationSetup, 'cases' | 'runsPerCase' | 'shard'> & Partial<Pick<EvaluationSetup, 'kind'>>): Slot[] {
  const ids = cases.filter(({ grading }) => grading !== 'none').map(({ id }) => id);
  const arms: readonly Arm[] = kind === 'drill' ? ['with'] : ARMS;
  const pairs = Array.from({ length: runsPerCase }, (_, round) =>
    ids.map((caseId, index) =>
      ((round + index) % 2 ? arms.toReversed() : arms).map((arm) => ({ caseId, arm, number: round + 1 })),
    ),
  ).flat();
  return pairs.filter((_, index) => !shard || index % shard.count === shard.index - 1).flat();
}

/** Sorts by case, number and arm, whatever the order in which they ended. */
export function sortRuns(runs: Iterable<Run>, { cases }: Pick<EvaluationSetup, 'cases'>): Run[] {
  const places = new Map(cases.map(({ id }, index) => [id, index]));
  const place = ({ caseId }: Run): number => places.get(caseId) ?? 0;
  return [...runs].sort(
    (a, b) => place(a) - place(b) || a.number - b.number || ARMS.indexOf(a.arm) - ARMS.indexOf(b.arm),
  );
}
