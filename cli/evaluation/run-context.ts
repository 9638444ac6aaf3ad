import { type Command, InvalidArgumentError, Option } from 'commander';
import type { RunContext } from '../../evaluation/planning/design';
import { withoutSecrets } from '../../evaluation/runners/secrets';
import { Budget } from '../../evaluation/running/budget';
import type { EvaluationSetup } from '../../evaluation/store/record';
import { surroundingsOf } from '../../library/composition/surroundings';
import type { Conversation } from '../../workspace/conversation';
import { type EvaluationSettings, evaluationSettings } from '../../workspace/settings/evaluation';
import { loadSettings } from '../../workspace/settings/settings';
import { kindOf } from '../../workspace/skills';
import { addRunnerOptions, openRunner, type RunnerFlags } from '../runner-options';
import { missingFor } from '../runners/missing-needs';

const LIMITS = {
  runs: ['runs', '--runs <n>'],
  concurrency: ['concurrency', '--concurrency <n>'],
  timeout: ['timeoutSeconds', '--timeout <seconds>'],
  maxTurns: ['maxTurns', '--max-turns <n>'],
  retries: ['retries', '--retries <n>'],
  panel: ['panelSize', '--panel <n>'],
  margin: ['margin', '--margin <rate>'],
  maxRuns: ['maxRuns', '--max-runs <n>'],
  maxMinutes: ['maxMinutes', '--max-minutes <n>'],
  maxCost: ['maxCostUsd', '--max-cost <usd>'],
} as const;

type Limit = keyof typeof LIMITS;

export interface RunOptions extends RunnerFlags, Partial<Record<Limit, number>> {}

/** A flag takes what its setting takes, and has the same help. */
function limitOption(limit: Limit): Option {
  const [setting, flags] = LIMITS[limit];
  const schema = evaluationSettings.shape[setting];
  return new Option(flags, schema.description).helpGroup('Limits:').argParser((text) => {
    const parsed = schema.safeParse(Number(text.replace(/^\$/, '').trim() || Number.NaN));
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`${parsed.error.issues[0]?.message}.`);
  });
}

export function addLimitOptions(command: Command, limits: Limit[]): Command {
  for (const limit of limits) command.addOption(limitOption(limit));
  return command;
}

/** The flags of every command that makes runs. Its options then extend `RunOptions`. */
export function addRunOptions(command: Command): Command {
  command.option('-y, --yes', 'agree to the cost beforehand');
  return addRunnerOptions(addLimitOptions(command, Object.keys(LIMITS) as Limit[]));
}

/** The flags over the settings of the project that holds a folder. */
export function settingsFor(options: RunOptions, folder: string): EvaluationSettings {
  const given = Object.entries(LIMITS).flatMap(([flag, [setting]]) => {
    const value = options[flag as Limit];
    return value === undefined ? [] : [[setting, value]];
  });
  return { ...loadSettings(folder).evaluation, ...Object.fromEntries(given) };
}

const RUNNER_FLAG =
  /^(runner|command|baseUrl|model|api|\w+Price|temperature|maxTokens|skillDelivery|sandbox|allowHost|passEnv|judge[A-Z]\w+)$/;

function mayHoldKey(flag: string, value: string): boolean {
  return withoutSecrets(value) !== value || (/baseUrl$/i.test(flag) && value.includes('?'));
}

/** The runner's flags as an evaluation keeps them, with the folder that their paths start from. */
function flagsToKeep(options: RunOptions): EvaluationSetup['runnerFlags'] {
  const flags = Object.entries(options).filter(
    ([name, value]) => RUNNER_FLAG.test(name) && !mayHoldKey(name, String(value)),
  );
  return { ...Object.fromEntries(flags), folder: process.cwd() };
}

export async function openRunContext(
  options: RunOptions,
  folder: string,
  conversation: Conversation,
): Promise<RunContext> {
  const settings = settingsFor(options, folder);
  const { runner, adviser, shell } = await openRunner(options, folder, conversation);
  const budget = new Budget(settings);
  const findMissing = (caseHosts: string[]): Promise<string[]> => missingFor(folder, shell, caseHosts);
  return {
    runner,
    shell,
    surroundingsOf,
    findMissing,
    judge: adviser,
    runnerFlags: flagsToKeep(options),
    settings,
    budget,
    conversation,
  };
}

/** Opens the runner that an evaluation began with, unless the flags name one. */
export function reopenRunContext(
  options: RunOptions,
  { runnerFlags = {} }: Pick<EvaluationSetup, 'runnerFlags'>,
  folder: string,
  conversation: Conversation,
): Promise<RunContext> {
  const kept = Object.entries(runnerFlags).filter(([name]) => RUNNER_FLAG.test(name));
  const isNamed = Boolean(options.command ?? options.baseUrl ?? options.judgeCommand);
  if (!isNamed && typeof runnerFlags.folder === 'string' && kindOf(runnerFlags.folder))
    process.chdir(runnerFlags.folder);
  return openRunContext({ ...Object.fromEntries(kept), ...options, typed: options }, folder, conversation);
}
