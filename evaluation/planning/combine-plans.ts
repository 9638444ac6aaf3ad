import { sum } from '../../workspace/sum';
import type { Plan } from './plan';

/** A figure that is unknown for one skill is unknown for all together, and the strictest cap holds for all. */
export function combinePlans([first, ...others]: Plan[]): Plan | undefined {
  if (!first || others.length === 0) return first;
  const plans = [first, ...others];
  const total = (part: (plan: Plan) => number | undefined): number | undefined => {
    const figures = plans.flatMap((plan) => part(plan) ?? []);
    return figures.length === plans.length ? sum(figures) : undefined;
  };
  const [durationMs, tokens, costUsd] = (['durationMs', 'tokens', 'costUsd'] as const).map((key) =>
    total(({ estimate }) => estimate?.[key]),
  );
  const lowest = (cap: keyof Plan['caps']): number | undefined =>
    plans.flatMap(({ caps }) => caps[cap] ?? []).sort((a, b) => a - b)[0];
  const basis = plans.some(({ estimate }) => estimate?.basis === 'prices') ? 'prices' : 'earlier-runs';
  const requests = plans.flatMap((plan) => plan.requests ?? []);
  const [about, most] = [sum(requests.map((each) => each.about)), sum(requests.map((each) => each.most))];
  return {
    requests: most > 0 ? { about, most } : undefined,
    caps: {
      ...first.caps,
      maxRuns: lowest('maxRuns') ?? first.caps.maxRuns,
      maxMinutes: lowest('maxMinutes'),
      maxCostUsd: lowest('maxCostUsd'),
    },
    cases: sum(plans.map(({ cases }) => cases)),
    runs: sum(plans.map(({ runs }) => runs)),
    stopsEarly: plans.some(({ stopsEarly }) => stopsEarly),
    reused: sum(plans.map(({ reused = 0 }) => reused)),
    judgeCalls: sum(plans.map(({ judgeCalls }) => judgeCalls)),
    userCalls: sum(plans.map(({ userCalls = 0 }) => userCalls)) || undefined,
    longestSeconds: Math.max(
      ...plans.map(({ caps, longestSeconds = 0 }) => Math.max(caps.timeoutSeconds, longestSeconds)),
    ),
    commands: [...new Set(plans.flatMap(({ commands = [] }) => commands))],
    hosts: [...new Set(plans.flatMap(({ hosts = [] }) => hosts))],
    missing: [...new Set(plans.flatMap(({ missing = [] }) => missing))],
    personalFiles: {
      leftOut: [...new Set(plans.flatMap(({ personalFiles }) => personalFiles?.leftOut ?? []))],
      included: [...new Set(plans.flatMap(({ personalFiles }) => personalFiles?.included ?? []))],
    },
    looseChecks: [...new Set(plans.flatMap(({ looseChecks = [] }) => looseChecks))],
    notRun: plans.flatMap(({ notRun = [] }) => notRun),
    notGraded: [...new Set(plans.flatMap(({ notGraded = [] }) => notGraded))],
    notRead: [...new Set(plans.flatMap(({ notRead = [] }) => notRead))],
    estimate: (durationMs ?? tokens ?? costUsd) === undefined ? undefined : { basis, durationMs, tokens, costUsd },
  };
}
