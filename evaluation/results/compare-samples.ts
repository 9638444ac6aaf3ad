import type { Run } from '../records/evaluation';
import { type Comparison, compareArms, type TestRules } from '../statistics/compare';
import { exactTest } from '../statistics/exact-test';
import type { Counts } from '../statistics/strata';
import { type Sample, type Scoring, strataOf } from './samples';

/** Something that got worse while the score rose. */
export interface Regression {
  /** The required checks or assertions. With none, it is the share of runs that passed every grade. */
  required: string[];
  cases: string[];
}

export interface GuardedComparison extends Comparison {
  /** Present where these keep a higher score from being called `helps`. */
  regressions?: Regression[];
}

/** This level is less strict than a verdict's, because a mistake here only holds back a `helps`. */
const GUARD_LEVEL = 0.05;
const ROUNDING = 1e-9;

function isWorse(samples: Sample[], required: string[], level: number): boolean {
  const tally = (runs: Run[]): Counts => {
    const outcomes = runs.flatMap(({ outcome, grades }) => {
      if (required.length === 0) return outcome === 'passed';
      const own = grades.filter((grade) => grade.required && required.includes(grade.text));
      return own.length > 0 ? own.every(({ passed }) => passed) : [];
    });
    const passed = outcomes.filter(Boolean).length;
    return { passed, failed: outcomes.length - passed };
  };
  const strata = samples.map((each) => ({ with: tally(each.with), without: tally(each.without) }));
  return exactTest(strata).hurts <= level + ROUNDING;
}

function failedRequired(samples: Sample[]): string[] {
  const grades = samples.flatMap((each) => each.with.flatMap((run) => run.grades));
  return [...new Set(grades.filter(({ required, passed }) => required && !passed).map(({ text }) => text))];
}

/** Each required check is tested in each case and over all; and all of them together, where none is worse alone. */
export function findRegressions(samples: Sample[], level: number): Regression[] {
  const test = (required: string[]): Regression[] => {
    const suspects = samples.filter((each) => failedRequired([each]).some((text) => required.includes(text)));
    const alone = suspects.filter((each) => isWorse([each], required, level));
    if (alone.length === 0 && !isWorse(samples, required, level)) return [];
    return [{ required, cases: (alone.length > 0 ? alone : suspects).map(({ caseId }) => caseId) }];
  };
  const failed = failedRequired(samples);
  const single = failed.flatMap((text) => test([text]));
  return [...(single.length === 0 && failed.length > 1 ? test(failed) : single), ...test([])];
}

/** The one test behind every verdict on runs. A higher score does not make up for a regression, and a gain may have a stricter level. */
export function compareSamples(
  samples: Sample[],
  rules: TestRules & { scoring: Scoring; gainLevel?: number },
): GuardedComparison {
  const comparison = compareArms(strataOf(samples, rules.scoring), rules);
  const regressions = comparison.verdict === 'helps' ? findRegressions(samples, GUARD_LEVEL) : [];
  const isUnproven = comparison.verdict === 'helps' && comparison.p.helps > (rules.gainLevel ?? 1);
  if (regressions.length === 0 && !isUnproven) return comparison;
  // An interval that left out zero would read as `helps`.
  return {
    ...comparison,
    verdict: 'inconclusive',
    interval: [0, comparison.interval[1]],
    ...(regressions.length > 0 && { regressions }),
  };
}
