import { withGrades } from '../../evaluation/grading/grade-run';
import { analysisPoints, testRulesOf } from '../../evaluation/planning/analyses';
import { runCounts } from '../../evaluation/planning/setup';
import type { Evaluation, Run } from '../../evaluation/records/evaluation';
import { slotsOf } from '../../evaluation/records/slots';
import { compareSamples } from '../../evaluation/results/compare-samples';
import { canStopAt } from '../../evaluation/results/early-stop';
import { samplesOf } from '../../evaluation/results/samples';
import { summarize } from '../../evaluation/results/summarize';
import { sum } from '../../workspace/sum';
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
function simulate(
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
function fixedPlanHelps(truth: Truth, random: Random, runsPerCase: number, rules = {}) {
  const evaluation = complete(evaluationOf(truth, { runsPerCase }), truth, random);
  return compareSamples(samplesOf(evaluation), { ...testRulesOf(evaluation), ...rules }).verdict === 'helps';
}

/** Each trial has a seed of its own, so that two plans can be tried on the same runs. */
const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function meanOf(count: number, trial: (random: Random) => number | boolean) {
  return seeds(count).reduce((total, seed) => total + Number(trial(seeded(seed))), 0) / count;
}

export const fiveChecks = (rates: number[][], correlation: number): Truth => ({ rates, checks: 5, correlation });

export const power = (count: number, truth: Truth, runs: number, rules?: object) =>
  meanOf(count, (random) => fixedPlanHelps(truth, random, runs, rules));

/** How often a skill that does nothing is called `helps`. */
export function falseHelps(count: number, truth: Truth) {
  const results = seeds(count).map((seed) => ({ seed, ...simulate(truth, seeded(seed), { more: true }) }));
  const extended = results.filter(({ verdict }) => verdict === 'helps');
  const atOnce = extended.filter(({ look }) => look === 1);
  // Each evaluation takes two analyses. Later ones are stricter, so only runs that fooled the first can fool them.
  const fooling = (earlierMisses: number) =>
    atOnce.filter(({ seed }) => simulate(truth, seeded(seed), { earlierMisses }).verdict === 'helps').length / count;
  const never = seeds(10).reduce((chance, nth) => chance * (1 - fooling(2 * (nth - 1))), 1);
  return { once: atOnce.length / count, extended: extended.length / count, inTen: 1 - never };
}

export function stoppingEarly(count: number, truth: Truth) {
  const results = seeds(count).map((seed) => simulate(truth, seeded(seed)));
  const mean = (figure: (result: (typeof results)[number]) => number | boolean) =>
    sum(results.map((result) => Number(figure(result)))) / count;
  return {
    runs: mean(({ made }) => made),
    within18: mean(({ made }) => made <= 18),
    found: mean(({ verdict }) => verdict === 'helps'),
  };
}

/**
 * The runs of a fixed plan with this power. It is read between whole rounds, and for at most 99%, because rounding up
 * and the last 1% of power would both flatter stopping.
 */
export function runsForPower(count: number, truth: Truth, found: number, rules?: object) {
  const wanted = Math.min(found, 0.99);
  for (let runs = 4, below = power(count, truth, 3, rules); ; runs++) {
    const above = power(count, truth, runs, rules);
    if (above >= wanted) return (runs - (above - wanted) / (above - below)) * 2 * truth.rates.length;
    below = above;
  }
}

export function coverage(count: number, truth: Truth, runs?: number) {
  const difference = sum(truth.rates.map(([a, b]) => a - b)) / truth.rates.length;
  return meanOf(count, (random) => {
    const [low, high] = simulate(truth, random, { runs }).interval;
    return low <= difference && difference <= high;
  });
}

/** How often a true gain of exactly the margin is called `no-effect`. */
export function falseNoEffect(count: number) {
  const truth = fiveChecks(alike(3, 0.6, 0.5), 0.3);
  return meanOf(count, (random) => simulate(truth, random, { runs: 40 }).verdict === 'no-effect');
}

/** How often the runs that an inconclusive result asks for settle it. */
export function settledAsEstimated(count: number) {
  const { runsPerCase } = sample(Array(3).fill('PPPPF PPFFF')).result.more;
  return power(count, { rates: alike(3, 0.8, 0.4) }, 5 + runsPerCase);
}
