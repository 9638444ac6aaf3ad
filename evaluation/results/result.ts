import type { Points } from '../../rubric/score';
import type { Arm, CaseRecord, EvaluationSetup } from '../records/evaluation';
import type { Usage } from '../runners/runner';
import type { Caveat } from './caveat';
import type { GuardedComparison } from './compare-samples';

/** `errored` is every run that measured nothing, discarded ones included. */
export interface Tally {
  passed: number;
  failed: number;
  errored: number;
}

/** `passed` counts the runs that passed every grade. */
export interface ScoredTally extends Tally {
  /** From 0 to 1: the mean over a case's measured runs, or over the compared cases. */
  score: number;
}

export interface ArmTotals {
  /** The share of runs that passed every grade, as a mean over the compared cases. */
  passRate: number;
  discarded: number;
  /** Failed by running out of time, turns or output. */
  exhausted: number;
  reused: number;
  /** Runs that read the skill, where the runner can see that. */
  triggered?: number;
  /** Summed over the arm's runs, reused ones included. */
  durationMs: number;
  usage: Usage;
}

export interface CaseResult extends CaseRecord, Record<Arm, ScoredTally> {}

export type DiagnosisCode = 'never-triggered' | 'not-followed' | 'too-easy' | 'both-fail' | 'passes-empty';

export type WarningCode =
  | 'unfinished'
  | 'too-many-errors'
  | 'uneven-errors'
  | 'no-status'
  | 'not-read'
  | 'errors'
  | 'discarded'
  | 'exhausted'
  | 'not-run'
  | 'not-graded'
  | 'not-compared'
  | 'unmatched-call'
  | 'in-prompt'
  | 'reused'
  | 'repeated-look'
  | 'overruled';

/** `message` is a whole sentence or two in the user's language. It may quote users' and models' text. */
export interface ResultNote<Code extends string> {
  code: Code;
  message: string;
  cases: string[];
}

/** What `skillgauge eval --format json` prints. It is worked out from the runs each time, and never stored. */
export interface Result
  extends GuardedComparison,
    Record<Arm, ScoredTally>,
    Omit<EvaluationSetup, 'cases' | 'runnerFlags'> {
  /** Why there is no verdict. `verdict` then reads `inconclusive`. */
  withheld?: 'unfinished' | 'too-many-errors' | 'uneven-errors';
  caveat?: Caveat;
  /** For a change that was not found to hurt: the largest loss of score, from 0 to 1, that the runs do not rule out. */
  couldHaveMissed?: number;
  arms: Record<Arm, ArmTotals>;
  judgeUsage: Usage;
  cases: CaseResult[];
  /** These explain why the skill did not help. */
  diagnoses: ResultNote<DiagnosisCode>[];
  /** What a reader must know to believe the numbers. Every report shows all of them. */
  warnings: ResultNote<WarningCode>[];
  /** The skills that the baseline's agent listed, where it lists them: the proof that it was clean. */
  baselineSkills?: string[];
  /** For an inconclusive one that can be extended: about how many further runs would settle it. */
  more?: { runsPerCase: number; runs: number; settles: boolean };
  /** Dimension 8, for a with/without evaluation that has a verdict. */
  effectScore?: Points;
}
