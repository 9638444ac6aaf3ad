import { sum } from '../../workspace/sum';
import type { CaseRecord, Evaluation, EvaluationSetup, Run } from '../records/evaluation';
import { isMeasured, measuredPairs } from '../records/slots';
import type { Counts, Stratum } from '../statistics/strata';

/** The measured runs of a stratum. */
export interface Sample extends Stratum<Run[]> {
  caseId: string;
}

export type Scoring = EvaluationSetup['scoring'];

/** The weighted share of a run's grades that passed, and 0 where a required one failed. */
export function scoreOf({ outcome, end, grades }: Run, scoring: Scoring): number {
  if (outcome === 'passed') return 1;
  const isVoid = end.kind !== 'answered' || grades.some(({ required, passed }) => required && !passed);
  if (scoring === 'all-or-nothing' || isVoid || grades.length === 0) return 0;
  const weightOf = (some: Run['grades']): number => sum(some.map(({ weight = 1 }) => weight));
  return weightOf(grades.filter(({ passed }) => passed)) / weightOf(grades);
}

export function countsOf(measured: Run[], scoring: Scoring): Counts {
  const failed = measured.filter(({ outcome }) => outcome !== 'passed');
  const partial = failed.map((run) => scoreOf(run, scoring)).filter((score) => score > 0);
  return { passed: measured.length - failed.length, failed: failed.length, partial };
}

export function strataOf(samples: Sample[], scoring: Scoring): Stratum[] {
  return samples.map((each) => ({
    with: countsOf(each.with, scoring),
    without: countsOf(each.without, scoring),
    weight: each.weight,
  }));
}

export function measuredRuns(runs: Run[], id: string, arm: Run['arm']): Run[] {
  return runs.filter((run) => run.caseId === id && run.arm === arm && isMeasured(run));
}

export const hasBothArms = (sample: Sample): boolean => sample.with.length > 0 && sample.without.length > 0;

function caseSamples({ id, grading }: CaseRecord, runs: Run[]): Sample[] {
  if (grading !== 'panel') {
    return [{ caseId: id, with: measuredRuns(runs, id, 'with'), without: measuredRuns(runs, id, 'without') }];
  }
  // A panel's two grades depend on each other, so each pair is a stratum of its own, and they share the case's weight.
  const pairs = measuredPairs(runs.filter(({ caseId }) => caseId === id));
  return pairs.map((pair) => ({ caseId: id, with: [pair.with], without: [pair.without], weight: 1 / pairs.length }));
}

export function samplesOf({ cases, runs }: Pick<Evaluation, 'cases' | 'runs'>): Sample[] {
  return cases.flatMap((each) => caseSamples(each, runs)).filter(hasBothArms);
}
