import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Case, CaseFile } from '../../workspace/cases/case';
import { answerPaths } from '../../workspace/cases/load';
import { isWithin } from '../../workspace/cases/places';
import { UserError } from '../../workspace/user-error';
import type { RunContext } from '../planning/design';
import type { RunEnd, RunOutput, RunRequest, Usage } from '../runners/runner';
import { totalUsage } from '../runners/usage';
import type { Run } from '../store/record';
import { storeOf } from '../store/store';
import { inTaskFolder } from './task-folder';

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 120_000;

type Attempted = RunOutput & Pick<Run, 'startedAt' | 'durationMs' | 'attempts'>;

/** The author's folders that hold the skill, its cases or past answers, under each of their names. */
export function forbiddenPaths(skillFile: string, root: string, cases: Case[] = []): string[] {
  const folder = dirname(skillFile);
  const paths = [folder, ...answerPaths(folder), ...cases.map(({ origin }) => dirname(origin.file)), storeOf(root)];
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
export async function attempt<Result>(
  request: Omit<RunRequest, 'folder'>,
  files: CaseFile[],
  { runner, settings, budget }: RunContext,
  inspect: (attempted: Attempted, folder: string) => Promise<Result>,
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
      if (end.kind === 'error' && attempts <= settings.retries && !budget.reached()) {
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
