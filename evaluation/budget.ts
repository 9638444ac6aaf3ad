import type { EvaluationSettings } from '../workspace/settings/evaluation';
import type { Usage } from './runners/runner';
import { totalUsage } from './usage';

/** The time and the money that one command may spend. */
export class Budget {
  spent: Usage = {};
  private deadline?: AbortSignal;

  constructor(private readonly caps: Pick<EvaluationSettings, 'maxMinutes' | 'maxCostUsd'>) {}

  /** Aborted when the time is up. The clock starts at the first call, so that waiting for a yes costs nothing. */
  timeUp(): AbortSignal {
    const { maxMinutes } = this.caps;
    this.deadline ??= maxMinutes ? AbortSignal.timeout(Math.ceil(maxMinutes * 60_000)) : new AbortController().signal;
    return this.deadline;
  }

  spend(usage: Usage): void {
    this.spent = totalUsage([this.spent, usage]);
  }

  /** The cap that has been reached, if any. */
  reached(): 'time' | 'cost' | undefined {
    if (this.deadline?.aborted) return 'time';
    return (this.spent.costUsd ?? 0) >= (this.caps.maxCostUsd ?? Number.POSITIVE_INFINITY) ? 'cost' : undefined;
  }
}
