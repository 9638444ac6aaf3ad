import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Case, CaseFile } from '../../workspace/cases/case';
import { answerPaths } from '../../workspace/cases/load';
import { isWithin } from '../../workspace/cases/places';
import { UserError } from '../../workspace/user-error';
import type { Run } from '../records/evaluation';
import type { Slot } from '../records/slots';
import type { RunEnd, Runner, RunOutput, RunRequest, Usage } from '../runners/runner';
import { withoutSecrets } from '../runners/secrets';
import { totalUsage } from '../runners/usage';
import type { Budget } from './budget';
import { inTaskFolder, producedFiles, uninstallSkills } from './task-folder';

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 120_000;

/** A runner, with how often it is tried again after an error and the budget that pays for it. */
export interface Executor {
  runner: Runner;
  retries: number;
  budget: Budget;
}

/** What a run is given beside its case. */
export type RunConditions = Omit<RunRequest, 'folder' | 'prompt' | 'network'>;

type TimedOutput = RunOutput & Pick<Run, 'startedAt' | 'durationMs' | 'attempts'>;

/** The author's folders that hold the skill, its cases or past answers, under each of their names. */
export function forbiddenPaths(skillFile: string, store: string, cases: Case[] = []): string[] {
  const folder = dirname(skillFile);
  const paths = [folder, ...answerPaths(folder), ...cases.map(({ origin }) => dirname(origin.file)), store];
  const names = paths.flatMap((path) => (existsSync(path) ? [path, realpathSync.native(path)] : path));
  return [...new Set(names)].filter((path) => !isWithin(path, realpathSync.native(tmpdir())));
}

/** Doubles with each attempt, and varies so that runs which met one rate limit do not come back together. */
export function pauseAfter(attempts: number, askedMs = 0): number {
  const backOff = FIRST_PAUSE_MS * 2 ** (attempts - 1) * (1 + Math.random() / 2);
  return Math.min(LONGEST_PAUSE_MS, Math.max(askedMs, backOff));
}

/** A run's folder has a random name, which would make one cause of error read as many. */
function withoutFolder(end: RunEnd, folder: string): RunEnd {
  return end.kind === 'error' ? { ...end, message: end.message.replaceAll(folder, '.') } : end;
}

/**
 * Runs the agent in a fresh folder, and again in another after an error. `inspect` sees the last folder before it is
 * removed. An error that every run would meet is a `UserError`.
 */
export async function runWithRetries<Result>(
  request: Omit<RunRequest, 'folder'>,
  files: CaseFile[],
  { runner, retries, budget }: Executor,
  inspect: (output: TimedOutput, folder: string) => Promise<Result>,
): Promise<Result> {
  const usages: Usage[] = [];
  for (let attempts = 1; ; attempts++) {
    const ending = await inTaskFolder(files, async (folder) => {
      const [startedAt, start] = [new Date().toISOString(), performance.now()];
      const output = await runner.run({ ...request, folder });
      const durationMs = Math.round(performance.now() - start);
      const end = withoutFolder(output.end, folder);
      usages.push(output.usage);
      budget.spend(output.usage, 'runner');
      if (end.kind === 'error' && end.fatal) throw new UserError(end.message);
      if (end.kind === 'error' && attempts <= retries && !budget.reached()) {
        return { pauseMs: pauseAfter(attempts, end.retryAfterMs) };
      }
      return {
        result: await inspect({ ...output, end, usage: totalUsage(usages), startedAt, durationMs, attempts }, folder),
      };
    });
    if (ending.pauseMs === undefined) return ending.result;
    await delay(ending.pauseMs, undefined, { signal: request.signal });
  }
}

/**
 * Runs one case once, and grades nothing. `inspect` gets the ungraded run while its folder is still there, with the
 * answer as the agent gave it: the run's own copy has secrets hidden, which could fail a check.
 */
export function runCase<Result>(
  { prompt, network, files }: Case,
  slot: Slot,
  conditions: RunConditions,
  executor: Executor,
  inspect: (run: Run, raw: { folder: string; answer: string }) => Promise<Result>,
): Promise<Result> {
  const { skillName, usedSkills = [] } = conditions;
  return runWithRetries({ ...conditions, prompt, network }, files, executor, async (output, folder) => {
    uninstallSkills(folder, [skillName, ...usedSkills.map((used) => basename(used))]);
    const produced = { answer: withoutSecrets(output.answer), files: await producedFiles(folder, files) };
    const run: Run = { ...slot, outcome: 'ungraded', grades: [], ...output, ...produced };
    return inspect(run, { folder, answer: output.answer });
  });
}
