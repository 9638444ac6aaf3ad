import { measuredPairs } from '../planning/schedule';
import { totalUsage } from '../runners/usage';
import { compareArms, isComparable } from '../statistics/compare';
import { type Stratum, sum } from '../statistics/exact-test';
import { meanRate } from '../statistics/interval';
import { MAX_LOOKS, runsToSettle } from '../statistics/looks';
import { ARMS, type Arm, type Evaluation, type Run } from '../store/record';
import { diagnose } from './diagnoses';
import type { ArmTotals, CaseResult, Result, Tally } from './result';
import { effectPoints } from './score';
import { shortfallOf } from './shortfall';
import { warn } from './warnings';

const ANYTHING: Result['interval'] = [-1, 1];

function tally(runs: Run[], arm: Arm): Tally {
  const count = (...outcomes: Run['outcome'][]): number =>
    runs.filter((run) => run.arm === arm && outcomes.includes(run.outcome)).length;
  return { passed: count('passed'), failed: count('failed'), errored: count('errored', 'discarded') };
}

function tallies(runs: Run[]): Record<Arm, Tally> {
  return { with: tally(runs, 'with'), without: tally(runs, 'without') };
}

/** A panel's two grades depend on each other, so each pair is a stratum of its own, and they share the case's weight. */
function strataOf(each: CaseResult, runs: Run[]): Stratum[] {
  if (each.grading !== 'panel') return [each].filter(isComparable);
  const pairs = measuredPairs(runs.filter(({ caseId }) => caseId === each.id));
  return pairs.map((pair) => ({ ...tallies([pair.with, pair.without]), weight: 1 / pairs.length }));
}

function totalsOf(all: Run[], arm: Arm, strata: Stratum[]): ArmTotals {
  const runs = all.filter((run) => run.arm === arm);
  const count = (holds: (run: Run) => unknown): number => runs.filter(holds).length;
  const isSeen = runs.some(({ delivery }) => delivery === 'triggered' || delivery === 'not-triggered');
  return {
    passRate: meanRate(strata, arm),
    discarded: count(({ outcome }) => outcome === 'discarded'),
    exhausted: count(({ end }) => end.kind === 'exhausted'),
    reused: count(({ reusedFrom }) => reusedFrom),
    triggered: isSeen ? count(({ delivery }) => delivery === 'triggered') : undefined,
    durationMs: sum(runs.map(({ durationMs }) => durationMs)),
    usage: totalUsage(runs.map(({ usage }) => usage)),
  };
}

function moreOf({ look, level, margin, runsPerCase }: Evaluation, cases: CaseResult[]): Result['more'] {
  const compared = cases.filter(isComparable);
  if (look >= MAX_LOOKS || compared.length === 0) return undefined;
  const more = runsToSettle(compared, { level, margin, runsPerCase });
  return { ...more, runs: more.runsPerCase * ARMS.length * cases.filter(({ grading }) => grading !== 'none').length };
}

/** The result of an evaluation, from its runs alone. */
export function summarize(evaluation: Evaluation): Result {
  const { runs, runnerFlags: _flags, ...setup } = evaluation;
  const cases = setup.cases.map((each) => ({ ...each, ...tallies(runs.filter(({ caseId }) => caseId === each.id)) }));
  const strata = cases.flatMap((each) => strataOf(each, runs));
  // A verdict on part of the runs would be a look that nobody counted.
  const withheld = evaluation.shard ? 'unfinished' : shortfallOf(evaluation);
  const measured = compareArms(strata, setup);
  // With no verdict the runs vouch for no range, and one that left out zero would read as a verdict.
  const comparison = withheld ? { ...measured, verdict: 'inconclusive' as const, interval: ANYTHING } : measured;
  const listed = runs.flatMap(({ arm, skillsSeen }) => (arm === 'without' && skillsSeen ? [skillsSeen] : []));
  const result: Result = {
    ...comparison,
    ...tallies(runs),
    withheld,
    ...setup,
    cases,
    arms: { with: totalsOf(runs, 'with', strata), without: totalsOf(runs, 'without', strata) },
    judgeUsage: totalUsage(runs.map(({ judgeUsage }) => judgeUsage)),
    diagnoses: [],
    warnings: [],
    baselineSkills: listed.length > 0 ? [...new Set(listed.flat())].sort() : undefined,
    more: !withheld && comparison.verdict === 'inconclusive' ? moreOf(evaluation, cases) : undefined,
    effectScore: !withheld && setup.kind === 'effect' ? effectPoints(comparison) : undefined,
  };
  return { ...result, diagnoses: diagnose(result, runs), warnings: warn(result, runs) };
}
