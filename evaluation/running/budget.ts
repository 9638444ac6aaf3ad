import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import { noCostText, noPrices, type Spender } from '../planning/prices';
import type { Usage } from '../runners/runner';
import { totalUsage } from '../runners/usage';

export type Cap = 'time' | 'cost';

/** The time and the money that one command may spend. */
export class Budget {
  spent: Usage = {};
  private deadline?: AbortSignal;
  private readonly spentBy = new Map<Spender, Usage>();
  private readonly told = new Set<Spender>();

  constructor(private readonly caps: Pick<EvaluationSettings, 'maxMinutes' | 'maxCostUsd'>) {}

  /** Aborted when the time is up. The clock starts at the first call, so that waiting for a yes costs nothing. */
  timeUp(): AbortSignal {
    const { maxMinutes } = this.caps;
    this.deadline ??= maxMinutes ? AbortSignal.timeout(Math.ceil(maxMinutes * 60_000)) : new AbortController().signal;
    return this.deadline;
  }

  spend(usage: Usage, by: Spender = 'judge'): void {
    this.spentBy.set(by, totalUsage([this.spentBy.get(by) ?? {}, usage]));
    this.spent = totalUsage([this.spent, usage]);
  }

  /** Before other runners' turn, so that the prices of these do not vouch for them. The total stays. */
  changeSpenders(): void {
    this.spentBy.clear();
  }

  /**
   * A cap on money needs a cost from each spender. Tokens with no price are refused, since they are being paid for unseen; of a program
   * that reports neither, the user is told once.
   */
  requireCost(notice: (message: string) => void): void {
    if (this.caps.maxCostUsd === undefined) return;
    for (const [spender, { costUsd, inputTokens }] of this.spentBy) {
      if (costUsd !== undefined) continue;
      if (inputTokens) throw noPrices(spender);
      if (!this.told.has(spender)) notice(noCostText(spender));
      this.told.add(spender);
    }
  }

  /** The cap that has been reached, if any. */
  reached(): Cap | undefined {
    if (this.deadline?.aborted) return 'time';
    return (this.spent.costUsd ?? 0) >= (this.caps.maxCostUsd ?? Number.POSITIVE_INFINITY) ? 'cost' : undefined;
  }
}
