import { sum } from '../../workspace/sum';
import { analysisCount, MAX_ANALYSES, testRulesOf } from '../planning/analyses';
import { ARMS, type Arm, type CaseRecord, type Evaluation, type Run } from '../records/evaluation';
import { totalUsage } from '../runners/usage';
import { isComparable, rounded } from '../statistics/compare';
import { meanScore } from '../statistics/interval';
import { runsToSettle } from '../statistics/sample-size';
import type { Counts } from '../statistics/strata';
import { caveatOf, moreRunsCanHelp } from './caveat';
import { largestMissedLoss } from './change';
import { compareSamples } from './compare-samples';
import { diagnose } from './diagnoses';
import type { ArmTotals, CaseResult, Result, ScoredTally, Tally } from './result';
import { countsOf, measuredRuns, type Sample, samplesOf, scoreOf, strataOf } from './samples';
import { effectPoints } from './score';
import { warn } from './warnings';
import { reasonToWithhold } from './withholding';

const FULL_RANGE: Result['interval'] = [-1, 1];

function tally(runs: Run[], arm: Arm): Tally {
  const count = (...outcomes: Run['outcome'][]): number =>
    runs.filter((run) => run.arm === arm && outcomes.includes(run.outcome)).length;
  return { passed: count('passed'), failed: count('failed'), errored: count('errored', 'discarded') };
}

function tallies(runs: Run[], score: (arm: Arm) => number): Record<Arm, ScoredTally> {
  const scored = (arm: Arm): ScoredTally => ({ ...tally(runs, arm), score: rounded(score(arm)) });
  return { with: scored('with'), without: scored('without') };
}

function caseResult(each: CaseRecord, { runs, scoring }: Evaluation): CaseResult {
  const own = runs.filter(({ caseId }) => caseId === each.id);
  const score = (arm: Arm): number => {
    const scores = measuredRuns(own, each.id, arm).map((run) => scoreOf(run, scoring));
    return scores.length > 0 ? sum(scores) / scores.length : 0;
  };
  return { ...each, ...tallies(own, score) };
}

function totalsOf(all: Run[], arm: Arm, samples: Sample[]): ArmTotals {
  const runs = all.filter((run) => run.arm === arm);
  const count = (holds: (run: Run) => unknown): number => runs.filter(holds).length;
  const isSeen = runs.some(({ delivery }) => delivery === 'triggered' || delivery === 'not-triggered');
  return {
    passRate: meanScore(strataOf(samples, 'all-or-nothing'), arm),
    discarded: count(({ outcome }) => outcome === 'discarded'),
    exhausted: count(({ end }) => end.kind === 'exhausted'),
    reused: count(({ reusedFrom }) => reusedFrom),
    triggered: isSeen ? count(({ delivery }) => delivery === 'triggered') : undefined,
    durationMs: sum(runs.map(({ durationMs }) => durationMs)),
    usage: totalUsage(runs.map(({ usage }) => usage)),
  };
}

function extraRunsNeeded(evaluation: Evaluation): Result['more'] {
  const { cases, runs, scoring, level, margin, runsPerCase } = evaluation;
  const counts = (id: string, arm: Arm): Counts => countsOf(measuredRuns(runs, id, arm), scoring);
  const compared = cases
    .map(({ id }) => ({ with: counts(id, 'with'), without: counts(id, 'without') }))
    .filter(isComparable);
  if (analysisCount(evaluation) >= MAX_ANALYSES || compared.length === 0) return undefined;
  const more = runsToSettle(compared, { level, margin, runsPerCase });
  return { ...more, runs: more.runsPerCase * ARMS.length * cases.filter(({ grading }) => grading !== 'none').length };
}

/** The result of an evaluation, from its runs alone. */
export function summarize(evaluation: Evaluation): Result {
  const { runs, runnerFlags: _flags, ...setup } = evaluation;
  const cases = setup.cases.map((each) => caseResult(each, evaluation));
  const samples = samplesOf(evaluation);
  // A verdict on part of the runs would be an interim analysis that nobody counted.
  const withheld = evaluation.shard ? 'unfinished' : reasonToWithhold(evaluation);
  const rules = testRulesOf(setup);
  const measured = compareSamples(samples, rules);
  // Without a verdict, give the full range, because an interval that excludes zero would read as a verdict.
  const comparison = withheld
    ? { ...measured, verdict: 'inconclusive' as const, interval: FULL_RANGE, regressions: undefined }
    : measured;
  const listed = runs.flatMap(({ arm, skillsSeen }) => (arm === 'without' && skillsSeen ? [skillsSeen] : []));
  const result: Result = {
    ...comparison,
    ...tallies(runs, (arm) => meanScore(strataOf(samples, setup.scoring), arm)),
    withheld,
    ...setup,
    cases,
    arms: { with: totalsOf(runs, 'with', samples), without: totalsOf(runs, 'without', samples) },
    judgeUsage: totalUsage(runs.map(({ judgeUsage }) => judgeUsage)),
    diagnoses: [],
    warnings: [],
    baselineSkills: listed.length > 0 ? [...new Set(listed.flat())].sort() : undefined,
    effectScore: !withheld && !setup.regraded && setup.kind === 'effect' ? effectPoints(comparison) : undefined,
  };
  result.caveat = caveatOf(result, runs, (other) => compareSamples(samplesOf({ cases, runs: other }), rules).verdict);
  result.couldHaveMissed = largestMissedLoss(result);
  if (!withheld && result.verdict === 'inconclusive' && !result.regressions && moreRunsCanHelp(result))
    result.more = extraRunsNeeded(evaluation);
  return { ...result, diagnoses: diagnose(result, runs), warnings: warn(result, runs) };
}
