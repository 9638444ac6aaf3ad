import type { RunContext } from '../../evaluation/engine/context';
import { DEFAULT_RUNS } from '../../evaluation/planning/analyses';
import { criticalValue } from '../../evaluation/statistics/normal';
import { sum } from '../../workspace/sum';

/** The chance that any of a loop's candidates is called a verified gain when none is. */
export const ERROR_RATE = 0.05;
/** This share is held back from the rounds, for edits at a checkpoint and for later attempts on the same text. */
const RESERVE = 0.01;
const ROUNDING = 1e-9;

/** At the usual level, this many runs an arm find a move from 10% to 74% more than nine times in ten. */
const USUAL = { runsAnArm: 20, level: (ERROR_RATE - RESERVE) / 3 };
const MISSED = 0.2;

/**
 * The level of the next test, after those that have been `spent`. The rounds get equal shares. Then the reserve goes
 * as 1/2, 1/6, 1/12, …, so that no number of attempts adds up to more than the error rate.
 */
export function nextLevel(spent: number[], rounds: number): number {
  const share = (ERROR_RATE - RESERVE) / rounds;
  const left = ERROR_RATE - sum(spent);
  return left - share >= RESERVE - ROUNDING ? share : Math.min(share, (left * left) / (left + RESERVE));
}

/** A loop divides its own error rate and learns from the failed runs, so its evaluations never stop early. */
export function leastRuns({ settings }: RunContext): number {
  return settings.runs ?? DEFAULT_RUNS;
}

/** Runs of each case in each arm: `least`, or more where few cases or a strict level would hide a large gain. */
export function runsToDecide(cases: number, level: number, least: number): number {
  const reach = (at: number): number => criticalValue(at) + criticalValue(MISSED);
  const runsAnArm = USUAL.runsAnArm * Math.max(1, reach(level) / reach(USUAL.level)) ** 2;
  return Math.max(least, Math.ceil(runsAnArm / cases - ROUNDING));
}
