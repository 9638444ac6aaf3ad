import { type Case, commandsIn } from '../../workspace/cases/case';
import { looseWarnings } from '../../workspace/cases/loose/checks';
import type { PersonalFiles } from '../../workspace/content/personal-files';
import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import { sum } from '../../workspace/sum';
import type { Evaluation, EvaluationSetup } from '../records/evaluation';
import { type Slot, slotKey, slotsOf } from '../records/slots';
import { analysisPoints } from './analyses';

export interface Work {
  cases: number;
  runsPerCase?: number;
  /** The number of runs that are still to be made. */
  runs: number;
  /** The evaluation may stop at an interim analysis, so `runs` is an upper bound. */
  stopsEarly?: boolean;
  /** Stored runs that stand in for new ones. */
  reused?: number;
  /** The most questions to the judge's model, `userCalls` included. */
  judgeCalls: number;
  /** The most messages that a simulated user writes. */
  userCalls?: number;
  /** The most messages that the agent is sent after the prompts. */
  laterTurns?: number;
  /** The longest time limit that a case sets for itself. */
  longestSeconds?: number;
  /** The cases that nothing can grade. */
  notRun?: string[];
  /** Graders that we cannot run, and assertions for which there is no judge. */
  notGraded?: string[];
  /** Keys of the cases that we do not read. */
  notRead?: string[];
  /** A warning for each check that a wrong answer passes. */
  looseChecks?: string[];
  /** The programs that cases mock, and the variables that they set. */
  supplied?: string[];
  /** The cases' setup and command checks, which run on this machine whatever the runner, and their variables. */
  commands?: string[];
  /** The hosts that the cases let a sandbox reach. */
  hosts?: string[];
}

/** What `--plan` prints, and what the user is asked to agree to. */
export interface Plan extends Work {
  /** What the skill needs and the runner lacks, each with how to supply it. */
  missing?: string[];
  personalFiles?: PersonalFiles;
  /** It covers the agent's runs but not the judge's calls, and is absent where there are no earlier runs or prices. */
  estimate?: { basis: 'earlier-runs' | 'prices'; durationMs?: number; tokens?: number; costUsd?: number };
  /** The requests to the editor's models, whose quota counts those and not tokens. */
  requests?: { about: number; most: number };
  caps: Pick<EvaluationSettings, 'maxRuns' | 'maxMinutes' | 'maxCostUsd' | 'concurrency' | 'timeoutSeconds'>;
}

/** With no earlier run to measure, assume a few turns of an agent. */
export const ASSUMED_TOKENS = { input: 20_000, output: 1000 };

export function judgeCallsOf(
  slots: Slot[],
  { cases, panelSize }: Pick<EvaluationSetup, 'cases' | 'panelSize'>,
): number {
  const calls = { judge: 1, panel: panelSize / 2, checks: 0, none: 0 };
  const byCase = new Map(cases.map(({ id, grading, simulatedTurns = 0 }) => [id, calls[grading] + simulatedTurns]));
  return Math.ceil(sum(slots.map(({ caseId }) => byCase.get(caseId) ?? 0)));
}

/** What the cases' scenarios add to some runs. */
function scenarioWork(
  slots: Slot[],
  records: EvaluationSetup['cases'],
  cases: Case[],
): Pick<Work, 'userCalls' | 'laterTurns' | 'longestSeconds' | 'supplied'> {
  const perRun = slots.map(({ caseId }) => records.find(({ id }) => id === caseId));
  const supplied = [...new Set(cases.flatMap(({ mocks, env }) => Object.keys({ ...mocks, ...env })))];
  return {
    userCalls: sum(perRun.map((each) => each?.simulatedTurns ?? 0)) || undefined,
    laterTurns: sum(perRun.map((each) => each?.laterTurns ?? 0)) || undefined,
    longestSeconds: Math.max(0, ...records.map(({ timeoutSeconds = 0 }) => timeoutSeconds)) || undefined,
    supplied: supplied.length > 0 ? supplied : undefined,
  };
}

export function skippedIn(cases: EvaluationSetup['cases']): Pick<Work, 'notRun' | 'notGraded' | 'notRead'> {
  return {
    notRun: cases.filter(({ grading }) => grading === 'none').map(({ id }) => id),
    notGraded: [...new Set(cases.flatMap(({ notGraded }) => notGraded))],
    notRead: [
      ...new Set(cases.flatMap(({ blockingKeys = [], ignoredKeys = [] }) => [...blockingKeys, ...ignoredKeys])),
    ],
  };
}

export function commandsOf(cases: Case[]): string[] {
  // A variable such as NODE_OPTIONS changes what a command does, so it is shown with the commands.
  const exports = ({ env = {} }: Case): string[] =>
    Object.entries(env).map(([name, value]) => `export ${name}=${value}`);
  return [...new Set(cases.flatMap((each) => (each.blockingKeys ? [] : [...exports(each), ...commandsIn(each)])))];
}

export function hostsOf(cases: Case[]): string[] {
  return [...new Set(cases.flatMap(({ network = [] }) => network))];
}

type Progress = Pick<
  Evaluation,
  'cases' | 'runs' | 'runsPerCase' | 'plannedRunsPerCase' | 'look' | 'shard' | 'panelSize'
>;

/** The runs and the questions to the judge that an evaluation still needs. */
export function remainingWork(evaluation: Progress, cases: Case[]): Work {
  const outcomes = new Map(evaluation.runs.map((run) => [slotKey(run), run.outcome]));
  const slots = slotsOf(evaluation);
  const open = slots.filter((slot) => !outcomes.has(slotKey(slot)));
  const toGrade = slots.filter((slot) => (outcomes.get(slotKey(slot)) ?? 'ungraded') === 'ungraded');
  return {
    cases: evaluation.cases.length,
    runsPerCase: evaluation.runsPerCase,
    runs: open.length,
    stopsEarly: analysisPoints(evaluation).length > 1,
    judgeCalls: judgeCallsOf(toGrade, evaluation),
    ...scenarioWork(open, evaluation.cases, cases),
    ...skippedIn(evaluation.cases),
    commands: commandsOf(cases.filter((each) => evaluation.cases.find(({ id }) => id === each.id)?.grading !== 'none')),
    hosts: hostsOf(cases),
    looseChecks: looseWarnings(cases),
  };
}
