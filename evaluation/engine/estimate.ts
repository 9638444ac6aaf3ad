import { dirname } from 'node:path';
import { personalFiles } from '../../workspace/content/content-files';
import { isSame } from '../planning/matching';
import { ASSUMED_TOKENS, type Plan, type Work } from '../planning/plan';
import type { Run } from '../records/evaluation';
import { isMeasured } from '../records/slots';
import type { Runner } from '../runners/runner';
import { totalUsage } from '../runners/usage';
import { sum } from '../statistics/exact-test';
import { listEvaluations, loadEvaluation } from '../store/store';
import type { RunContext } from './context';

type Planner = Pick<RunContext, 'settings'> & Partial<Pick<RunContext, 'runner'>>;

function earlierRuns(root: string, runner: Runner | undefined, skillFile: string | undefined): Run[] {
  for (const setup of listEvaluations(root, skillFile)) {
    if (runner && !isSame(setup.runner, runner.identity)) continue;
    const runs = loadEvaluation(root, setup.id).runs.filter(isMeasured);
    if (runs.length > 0) return runs;
  }
  return [];
}

function estimateOf(runs: number, earlier: Run[], { runner, settings }: Planner): Plan['estimate'] {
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
  const costUsd = (runs * (input * runner.prices.input + output * runner.prices.output)) / 1e6;
  return { basis: 'prices', tokens: runs * (input + output), costUsd };
}

/** Estimates the cost from the newest stored runs of the same runner, or of any runner if none has been chosen. */
export function planRuns(work: Work, root: string, planner: Planner, skillFile?: string): Plan {
  const { maxRuns, maxMinutes, maxCostUsd, concurrency, timeoutSeconds } = planner.settings;
  return {
    ...work,
    personalFiles: skillFile ? personalFiles(dirname(skillFile)) : undefined,
    estimate: estimateOf(work.runs, earlierRuns(root, planner.runner, skillFile), planner),
    caps: { maxRuns, maxMinutes, maxCostUsd, concurrency, timeoutSeconds },
  };
}
