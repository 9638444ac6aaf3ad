import { hasSameConditions, isSame } from '../planning/matching';
import type { Evaluation } from '../records/evaluation';
import { compareSamples, type GuardedComparison } from './compare-samples';
import type { CaseResult, Result } from './result';
import { hasBothArms, measuredRuns } from './samples';
import { summarize } from './summarize';

/** What `skillgauge compare --format json` prints. */
export interface EvaluationComparison {
  older: Result;
  newer: Result;
  changed: ('skill' | 'cases' | 'runner' | 'judge')[];
  /** This lists every case that is in either evaluation. */
  cases: { id: string; older?: CaseResult; newer?: CaseResult }[];
  /**
   * The newer with arm set against the older, on the cases that both graded alike. Absent where there is none, where
   * either has no verdict, and where the two share runs.
   */
  change?: GuardedComparison & { cases: string[] };
}

export function compareEvaluations(before: Evaluation, after: Evaluation): EvaluationComparison {
  const [older, newer] = [summarize(before), summarize(after)];
  const differs = {
    skill: older.skill.hash !== newer.skill.hash,
    cases: older.casesHash !== newer.casesHash,
    runner: !hasSameConditions(before, after),
    judge: !isSame(older.judge, newer.judge),
  };
  const cases = [...new Set([...newer.cases, ...older.cases].map(({ id }) => id))].map((id) => ({
    id,
    older: older.cases.find((each) => each.id === id),
    newer: newer.cases.find((each) => each.id === id),
  }));
  const shared = cases.flatMap(({ id, older: a, newer: b }) => {
    // A panel's grades say how a run did against its own partner, and nothing across evaluations.
    const isAlike = a && b && a.hash === b.hash && a.grading === b.grading && a.grading !== 'panel';
    if (!isAlike || (a.grading === 'judge' && differs.judge)) return [];
    return { caseId: id, with: measuredRuns(after.runs, id, 'with'), without: measuredRuns(before.runs, id, 'with') };
  });
  const samples = shared.filter(hasBothArms);
  const rules = { ...after, scoring: before.scoring === after.scoring ? after.scoring : ('weighted' as const) };
  const isIndependent = before.id !== after.id && older.arms.with.reused + newer.arms.with.reused === 0;
  const canTest = samples.length > 0 && isIndependent && !older.withheld && !newer.withheld;
  return {
    older,
    newer,
    changed: (['skill', 'cases', 'runner', 'judge'] as const).filter((part) => differs[part]),
    cases,
    change: canTest ? { ...compareSamples(samples, rules), cases: samples.map(({ caseId }) => caseId) } : undefined,
  };
}
