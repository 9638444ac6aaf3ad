import { dirname } from 'node:path';
import { personalFiles } from '../../workspace/content/content-files';
import { sum } from '../../workspace/sum';
import { isSame } from '../planning/matching';
import { ASSUMED_TOKENS, type Plan, type Work } from '../planning/plan';
import type { Run } from '../records/evaluation';
import { isMeasured } from '../records/slots';
import type { Prices, Runner } from '../runners/runner';
import { totalUsage } from '../runners/usage';
import { listEvaluations, loadEvaluation } from '../store/store';
import type { RunContext } from './context';

type Planner = Pick<RunContext, 'settings'> & Partial<Pick<RunContext, 'runner' | 'judge'>>;

function earlierRuns(root: string, runner: Runner | undefined, skillFile: string | undefined): Run[] {
  for (const setup of listEvaluations(root, skillFile)) {
    if (runner && !isSame(setup.runner, runner.identity)) continue;
    const runs = loadEvaluation(root, setup.id).runs.filter(isMeasured);
    if (runs.length > 0) return runs;
  }
  return [];
}

/** A simulated user reads its brief and the talk so far, and writes a sentence or two. */
const USER_TOKENS = { input: 2000, output: 100 };

const priceOf = ({ input, output }: typeof USER_TOKENS, prices: Prices): number =>
  (input * prices.input + output * prices.output) / 1e6;

/** Adds a simulated user's calls, at the runner's prices. */
function withUser(estimate: Plan['estimate'], { userCalls }: Work, prices: Prices | undefined): Plan['estimate'] {
  if (!estimate?.tokens || !userCalls) return estimate;
  const { tokens, costUsd } = estimate;
  const each = USER_TOKENS.input + USER_TOKENS.output;
  const withCost = (cost: number): number =>
    cost + userCalls * (prices ? priceOf(USER_TOKENS, prices) : (cost / tokens) * each);
  return { ...estimate, tokens: tokens + userCalls * each, costUsd: costUsd && withCost(costUsd) };
}

function estimateOf({ runs, laterTurns = 0 }: Work, earlier: Run[], { runner, settings }: Planner): Plan['estimate'] {
  if (earlier.length > 0) {
    const scale = runs / earlier.length;
    const { inputTokens, outputTokens = 0, costUsd } = totalUsage(earlier.map(({ usage }) => usage));
    return {
      basis: 'earlier-runs',
      durationMs: Math.round((sum(earlier.map(({ durationMs }) => durationMs)) * scale) / settings.concurrency),
      tokens: inputTokens === undefined ? undefined : Math.round((inputTokens + outputTokens) * scale),
      costUsd: costUsd === undefined ? undefined : costUsd * scale,
    };
  }
  if (!runner?.prices) return undefined;
  const { input, output } = ASSUMED_TOKENS;
  const messages = runs + laterTurns;
  return {
    basis: 'prices',
    tokens: messages * (input + output),
    costUsd: messages * priceOf(ASSUMED_TOKENS, runner.prices),
  };
}

/** With no earlier run to count, assume that an agent loads the skill, makes two rounds of calls and answers. */
const ASSUMED_STEPS = 4;

/** Each round of tool calls and each answer is a request. Calls that were made together are counted apart. */
function requestsOf(work: Work, earlier: Run[], { runner, judge, settings }: Planner): Plan['requests'] {
  const messages = runner?.identity.name === 'vscode' ? work.runs + (work.laterTurns ?? 0) : 0;
  const questions = judge?.identity.name === 'vscode' ? work.judgeCalls : 0;
  if (messages + questions === 0) return undefined;
  const entries = earlier.flatMap(({ transcript }) => transcript);
  const counted = (type: string): number => entries.filter((entry) => entry.type === type).length;
  const steps = earlier.length > 0 ? 1 + counted('tool') / (earlier.length + counted('user')) : ASSUMED_STEPS;
  return {
    about: Math.ceil(messages * Math.min(steps, settings.maxTurns)) + questions,
    most: messages * settings.maxTurns + questions,
  };
}

/** Estimates the cost from the newest stored runs of the same runner, or of any runner if none has been chosen. */
export function planRuns(work: Work, root: string, planner: Planner, skillFile?: string): Plan {
  const { maxRuns, maxMinutes, maxCostUsd, concurrency, timeoutSeconds } = planner.settings;
  const earlier = earlierRuns(root, planner.runner, skillFile);
  return {
    ...work,
    requests: requestsOf(work, earlier, planner),
    personalFiles: skillFile ? personalFiles(dirname(skillFile)) : undefined,
    estimate: withUser(estimateOf(work, earlier, planner), work, planner.runner?.prices),
    caps: { maxRuns, maxMinutes, maxCostUsd, concurrency, timeoutSeconds },
  };
}
