import type { Usage } from './runner';

/** A figure that nobody reported stays absent: unknown is not zero. */
export function totalUsage(usages: (Usage | undefined)[]): Usage {
  const total: Usage = {};
  for (const usage of usages) {
    for (const key of ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'costUsd'] as const) {
      if (usage?.[key] !== undefined) total[key] = (total[key] ?? 0) + usage[key];
    }
  }
  return total;
}
