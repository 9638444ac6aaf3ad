import { withGrades } from '../../evaluation/grading/grade-run';
import { analysisPoints, testRulesOf } from '../../evaluation/planning/analyses';
import { runCounts } from '../../evaluation/planning/setup';
import type { Evaluation, Run } from '../../evaluation/records/evaluation';
import { slotsOf } from '../../evaluation/records/slots';
import { compareSamples } from '../../evaluation/results/compare-samples';
import { canStopAt } from '../../evaluation/results/early-stop';
import { samplesOf } from '../../evaluation/results/samples';
import { summarize } from '../../evaluation/results/summarize';
import { sample } from '../reports/sample';
import { seeded } from '../support/seeded';

export interface Truth {
  /** For each case, the chance that a check passes with the skill and without it. */
  rates: number[][];
  checks?: number;
  /** Between any two checks of a run. */
  correlation?: number;
}

type Random = () => number;

export const alike = (cases: number, withRate: number, withoutRate: number) =>
  Array.from({ length: cases }, () => [withRate, withoutRate]);

const template = sample(['P F']).evaluation as Evaluation;

function drawRun(slot: Pick<Run, 'caseId' | 'arm' | 'number'>, truth: Truth, random: Random) {
  const { rates, checks = 1, correlation = 0 } = truth;
  const rate = rates[Number(slot.caseId)][slot.arm === 'with' ? 0 : 1];
  const shared = random() < correlation ? random() : undefined;
  const grades = Array.from({ length: checks }, (_, index) => ({
    by: 'check' as const,
    text: String(index),
    passed: (shared ?? random()) < rate,
    evidence: '',
  }));
  return withGrades({ ...template.runs[0], ...slot }, grades);
}

/** Draws the runs that an evaluation lacks, in its own stages, and stops where it would. */
function complete(evaluation: Evaluation, truth: Truth, random: Random): Evaluation {
  const runs = [...evaluation.runs];
  for (const stage of analysisPoints(evaluation)) {
    const slots = slotsOf({ ...evaluation, runsPerCase: stage }).slice(runs.length);
    runs.push(...slots.map((slot) => drawRun(slot, truth, random)));
    if (stage < evaluation.runsPerCase && canStopAt({ ...evaluation, runs }, stage)) {
      return { ...evaluation, runsPerCase: stage, runs };
    }
  }
  return { ...evaluation, runs };
}

function evaluationOf(truth: Truth, setup: Partial<Evaluation>): Evaluation {
  const cases = truth.rates.map((_, index) => ({ ...template.cases[0], id: String(index), notGraded: [] }));
  return { ...template, cases, runs: [], ...setup };
}

/** One evaluation of an agent with known true rates. With `more`, it is extended for as long as it may be. */
export function simulate(
  truth: Truth,
  random: Random,
  { runs, more, earlierMisses = 0 }: { runs?: number; earlierMisses?: number; more?: boolean } = {},
) {
  let evaluation = evaluationOf(truth, { ...runCounts({ runsPerCase: runs }), earlierMisses });
  const first = evaluation.runsPerCase;
  for (;;) {
    evaluation = complete(evaluation, truth, random);
    const result = summarize(evaluation);
    if (!more || !result.more) return { ...result, made: evaluation.runs.length };
    evaluation = { ...evaluation, runsPerCase: evaluation.runsPerCase + first, look: evaluation.look + 1 };
  }
}

/** Whether a fixed plan finds a gain: by the test of `--runs`, or by one with other rules. */
export function fixedPlanHelps(truth: Truth, random: Random, runsPerCase: number, rules = {}) {
  const evaluation = complete(evaluationOf(truth, { runsPerCase }), truth, random);
  return compareSamples(samplesOf(evaluation), { ...testRulesOf(evaluation), ...rules }).verdict === 'helps';
}

/** Each trial has a seed of its own, so that two plans can be tried on the same runs. */
export const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

export function meanOf(count: number, trial: (random: Random) => number | boolean) {
  return seeds(count).reduce((total, seed) => total + Number(trial(seeded(seed))), 0) / count;
}
