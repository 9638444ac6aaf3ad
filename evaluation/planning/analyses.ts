import type { EvaluationSetup } from '../records/evaluation';

/** The chance, at each analysis, of calling a skill that does nothing `helps`. Over all of them it is at most 5%. */
export const LEVEL = 0.01;
export const MAX_ANALYSES = 5;

/** The number of runs of each case in each arm, unless the user sets one. */
export const DEFAULT_RUNS = 5;
/** The first interim analysis waits for two runs of each case, because one shows nothing of how the agent varies. */
const FIRST_INTERIM = 2;
/** Three interim analyses at this share of the level, and a last one at all of it, together risk two levels. */
const INTERIM_SHARE = 0.7;

type Schedule = Pick<EvaluationSetup, 'look' | 'runsPerCase' | 'plannedRunsPerCase'>;

/** How much of the error rate an evaluation has used. Its interim analyses together count as one. */
export function analysisCount({ look, plannedRunsPerCase }: Schedule): number {
  return look + (plannedRunsPerCase ? 1 : 0);
}

export function stoppedEarly({ look, runsPerCase, plannedRunsPerCase = 0 }: Schedule): boolean {
  return look === 1 && runsPerCase < plannedRunsPerCase;
}

/**
 * A few passes and failures allow so few totals that the exact p-value spends about a quarter of its level. An
 * evaluation that may stop early spends the rest on stopping sooner.
 */
export function usesMidP({ look, plannedRunsPerCase }: Schedule): boolean {
  return look === 1 && plannedRunsPerCase !== undefined;
}

export function levelOf(schedule: Schedule & { level: number }): number {
  return stoppedEarly(schedule) ? schedule.level * INTERIM_SHARE : schedule.level;
}

/** The numbers of runs of each case at which an evaluation pauses: its interim analyses, and then its end. */
export function analysisPoints({ plannedRunsPerCase, look, runsPerCase }: Schedule): number[] {
  const first = plannedRunsPerCase && look === 1 ? Math.min(FIRST_INTERIM, runsPerCase) : runsPerCase;
  return Array.from({ length: runsPerCase - first + 1 }, (_, index) => first + index);
}

/**
 * The level at which a gain is tested, so that trying until one shows cannot pass 5% in all. The first
 * four analyses get a whole level each, and the later ones 1/2, 1/6, 1/12 and so on, which add up to the fifth.
 */
export function gainLevelOf(setup: Schedule & Pick<EvaluationSetup, 'level' | 'earlierMisses'>): number {
  const beyond =
    setup.earlierMisses === undefined ? 0 : setup.earlierMisses + analysisCount(setup) - (MAX_ANALYSES - 1);
  return levelOf(setup) / (beyond > 0 ? beyond * (beyond + 1) : 1);
}

/** The rules of the analysis that an evaluation has reached. */
export function testRulesOf(
  setup: EvaluationSetup,
): Pick<EvaluationSetup, 'level' | 'margin' | 'scoring'> & { gainLevel: number; midP: boolean } {
  const { margin, scoring } = setup;
  return { margin, scoring, level: levelOf(setup), gainLevel: gainLevelOf(setup), midP: usesMidP(setup) };
}
