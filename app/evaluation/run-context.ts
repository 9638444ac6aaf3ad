import { resolve } from 'node:path';
import type { RunContext } from '../../evaluation/engine/context';
import type { EvaluationSetup } from '../../evaluation/records/evaluation';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { withoutSecrets } from '../../evaluation/runners/secrets';
import { Budget } from '../../evaluation/running/budget';
import { findRelatedSkills } from '../../library/composition/related-skills';
import type { Conversation } from '../../workspace/conversation';
import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import { loadSettings } from '../../workspace/settings/settings';
import { kindOf } from '../../workspace/skills';
import { missingFor } from '../runners/missing-needs';
import { openRunner } from '../runners/open';

/** The options that stand in for a setting, and its name. */
export const LIMITS = {
  runs: 'runs',
  concurrency: 'concurrency',
  timeout: 'timeoutSeconds',
  maxTurns: 'maxTurns',
  retries: 'retries',
  panel: 'panelSize',
  margin: 'margin',
  maxRuns: 'maxRuns',
  maxMinutes: 'maxMinutes',
  maxCost: 'maxCostUsd',
} as const;

export type Limit = keyof typeof LIMITS;

export interface RunOptions extends RunnerOptions, Partial<Record<Limit, number>> {}

/** The options over the settings of the project that holds a folder. */
export function settingsFor(options: RunOptions, folder: string): EvaluationSettings {
  const given = Object.entries(LIMITS).flatMap(([limit, setting]) => {
    const value = options[limit as Limit];
    return value === undefined ? [] : [[setting, value]];
  });
  return { ...loadSettings(folder).evaluation, ...Object.fromEntries(given) };
}

const RUNNER_OPTION =
  /^(runner|command|baseUrl|model|api|\w+Price|temperature|maxTokens|skillDelivery|sandbox|allowHost|passEnv|judge[A-Z]\w+)$/;

function mayHoldKey(option: string, value: string): boolean {
  return withoutSecrets(value) !== value || (/baseUrl$/i.test(option) && value.includes('?'));
}

/** The runner's options as an evaluation keeps them, with the folder that their paths start from. */
function optionsToKeep(options: RunOptions): EvaluationSetup['runnerFlags'] {
  const kept = Object.entries(options).filter(
    ([name, value]) => RUNNER_OPTION.test(name) && !mayHoldKey(name, String(value)),
  );
  return { ...Object.fromEntries(kept), folder: resolve(options.commandFolder ?? '') };
}

export async function openRunContext(
  options: RunOptions,
  folder: string,
  conversation: Conversation,
): Promise<RunContext> {
  const settings = settingsFor(options, folder);
  const { runner, adviser, shell } = await openRunner(options, folder, conversation);
  const budget = new Budget(settings);
  const findMissing = (caseHosts: string[], supplied?: string[]): Promise<string[]> =>
    missingFor(folder, shell, caseHosts, supplied);
  return {
    runner,
    shell,
    findRelatedSkills,
    findMissing,
    judge: adviser,
    runnerFlags: optionsToKeep(options),
    settings,
    budget,
    conversation,
  };
}

/** The options that an evaluation began with, under those that are given now. */
export function withKeptOptions(
  options: RunOptions,
  { runnerFlags = {} }: Pick<EvaluationSetup, 'runnerFlags'>,
): RunOptions {
  const kept = Object.entries(runnerFlags).filter(([name]) => RUNNER_OPTION.test(name));
  const isNamed = Boolean(options.command ?? options.judgeCommand);
  const began = runnerFlags.folder;
  const commandFolder = !isNamed && typeof began === 'string' && kindOf(began) ? began : options.commandFolder;
  return { ...Object.fromEntries(kept), ...options, commandFolder, typed: options };
}

/** Opens the runner that an evaluation began with, unless the options name one. */
export function reopenRunContext(
  options: RunOptions,
  stored: Pick<EvaluationSetup, 'runnerFlags'>,
  folder: string,
  conversation: Conversation,
): Promise<RunContext> {
  return openRunContext(withKeptOptions(options, stored), folder, conversation);
}
