import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Case, CaseFile } from '../../workspace/cases/case';
import { answerPaths } from '../../workspace/cases/load';
import { isWithin } from '../../workspace/cases/places';
import { UserError } from '../../workspace/user-error';
import type { Run } from '../records/evaluation';
import type { KeptFiles } from '../records/kept-files';
import type { Slot } from '../records/slots';
import { type Action, mapTexts } from '../runners/actions';
import { Mocks } from '../runners/mocks/mocks';
import type { Adviser, RunEnd, Runner, RunOutput, RunRequest, Usage } from '../runners/runner';
import { withoutSecrets } from '../runners/secrets';
import { totalUsage } from '../runners/usage';
import type { Budget } from './budget';
import { runSetup } from './case-commands';
import { UserSide } from './conversation';
import { collectFiles } from './output-files';
import { inTaskFolder, noteFiles, uninstallSkills } from './task-folder';

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 120_000;

/** A runner, with how often it is tried again after an error and the budget that pays for it. */
export interface Executor {
  runner: Runner;
  /** Plays a case's simulated user. */
  user?: Adviser;
  keptFiles?: KeptFiles;
  retries: number;
  budget: Budget;
}

/** What a run is given beside its case. */
export type RunConditions = Omit<RunRequest, 'folder' | 'prompt' | 'network'>;

type TimedOutput = RunOutput & Pick<Run, 'startedAt' | 'durationMs' | 'attempts'>;

/** The author's folders that hold the skill, its cases or past answers, under each of their names. */
export function forbiddenPaths(skillFile: string, store: string, cases: Case[] = []): string[] {
  const folder = dirname(skillFile);
  const paths = [folder, ...answerPaths(folder), ...cases.map(({ origin }) => origin.file), store];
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

/** One try at a run, in a fresh folder. `finish` is called only for the try that counts. */
interface Attempt<Result> {
  run(): Promise<RunOutput>;
  finish(output: TimedOutput): Promise<Result>;
  close?(): Promise<void>;
}

/** Tries in a fresh folder, and again in another after an error. An error that every run would meet is a `UserError`. */
async function withRetries<Result>(
  files: CaseFile[],
  { retries, budget }: Executor,
  signal: AbortSignal,
  prepare: (folder: string) => Promise<Attempt<Result>>,
): Promise<Result> {
  const usages: Usage[] = [];
  for (let attempts = 1; ; attempts++) {
    const ending = await inTaskFolder(files, async (folder) => {
      const attempt = await prepare(folder);
      try {
        const [startedAt, start] = [new Date().toISOString(), performance.now()];
        const output = await attempt.run();
        const durationMs = Math.round(performance.now() - start);
        const end = withoutFolder(output.end, folder);
        usages.push(output.usage);
        budget.spend(output.usage, 'runner');
        if (end.kind === 'error' && end.fatal) throw new UserError(end.message);
        if (end.kind === 'error' && attempts <= retries && !budget.reached()) {
          return { pauseMs: pauseAfter(attempts, end.retryAfterMs) };
        }
        return {
          result: await attempt.finish({ ...output, end, usage: totalUsage(usages), startedAt, durationMs, attempts }),
        };
      } finally {
        await attempt.close?.();
      }
    });
    if (ending.pauseMs === undefined) return ending.result;
    await delay(ending.pauseMs, undefined, { signal });
  }
}

/** Runs the agent on a bare prompt. */
export function runPrompt(request: Omit<RunRequest, 'folder'>, executor: Executor): Promise<TimedOutput> {
  return withRetries([], executor, request.signal, async (folder) => ({
    run: () => executor.runner.run({ ...request, folder }),
    finish: async (output) => output,
  }));
}

const NOT_RUN: RunOutput = { end: { kind: 'answered' }, answer: '', transcript: [], usage: {}, delivery: 'unknown' };

/** What a run left, as the agent left it: the run's own copy has secrets hidden, which could fail a check. */
interface RawRun {
  folder: string;
  answer: string;
  actions: Action[];
  earlierTurns: UserSide['earlierTurns'];
}

/** Runs one case once, and grades nothing. `inspect` gets the ungraded run while its folder is still there. */
export function runCase<Result>(
  each: Case,
  slot: Slot,
  conditions: RunConditions,
  executor: Executor,
  inspect: (run: Run, raw: RawRun) => Promise<Result>,
): Promise<Result> {
  const { prompt, network, env, files, setup, turns, simulatedUser, timeoutSeconds } = each;
  const { skillName, usedSkills = [], signal } = conditions;
  const timeoutMs = timeoutSeconds ? Math.ceil(timeoutSeconds * 1000) : conditions.timeoutMs;
  return withRetries(files, executor, signal, async (folder) => {
    const setupFailure = await runSetup(each, folder, { timeoutMs: Math.max(timeoutMs, conditions.timeoutMs), signal });
    const isFromSetup = setup && noteFiles(folder);
    const mocks = new Mocks({ mocks: each.mocks, mcpMocks: each.mcpMocks });
    const user = new UserSide(each, folder, mocks.log, { ...executor, signal });
    const request: RunRequest = {
      ...conditions,
      ...{ folder, prompt, network, env, timeoutMs, mocks },
      onToolCall: (call) => mocks.log.toolReturned(call),
      nextTurn: turns || simulatedUser ? (answer) => user.nextTurn(answer) : undefined,
    };
    return {
      async run() {
        const output = setupFailure ? NOT_RUN : await executor.runner.run(request);
        const message = setupFailure ?? user.failure ?? mocks.failure;
        return message ? { ...output, end: { kind: 'error', message, fatal: false } } : output;
      },
      async finish(output) {
        uninstallSkills(folder, [skillName, ...usedSkills.map((used) => basename(used))]);
        const { earlierTurns } = user;
        const actions = mocks.log.all();
        const run: Run = {
          ...slot,
          outcome: 'ungraded',
          grades: [],
          ...output,
          answer: withoutSecrets(output.answer),
          ...(await collectFiles(folder, { inputs: files, isFromSetup, keptFiles: executor.keptFiles })),
          actions: actions.map((action) => mapTexts(action, withoutSecrets)),
          ...(each.mocks && { mocked: Object.keys(each.mocks) }),
          ...(earlierTurns.length > 0 && { earlierAnswers: earlierTurns.map(({ answer }) => withoutSecrets(answer)) }),
          ...(user.usage && { judgeUsage: user.usage }),
        };
        return inspect(run, { folder, answer: output.answer, actions, earlierTurns });
      },
      close: () => user.close(),
    };
  });
}
