import { t } from '../../workspace/locale';
import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import { UserError } from '../../workspace/user-error';
import type { Usage } from '../runners/runner';
import { totalUsage } from '../runners/usage';

/** The time and the money that one command may spend. */
export class Budget {
  spent: Usage = {};
  private deadline?: AbortSignal;
  private hasTold = false;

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

  /**
   * A cap on money needs a cost. Tokens with no price are refused, since they are being paid for unseen; of a program
   * that reports neither, the user is told once.
   */
  requireCost(notice: (message: string) => void): void {
    if (this.caps.maxCostUsd === undefined || this.spent.costUsd !== undefined) return;
    const blind = t(
      'This runner reports no cost, so the cap on cost cannot be kept.',
      '此运行器不报告费用，因此无法执行费用上限。',
    );
    if (this.spent.inputTokens) {
      const way = t(
        'Give --input-price and --output-price, or drop the cap.',
        '请给出 --input-price 和 --output-price，或去掉该上限。',
      );
      throw new UserError(`${blind} ${way}`);
    }
    if (!this.hasTold) notice(blind);
    this.hasTold = true;
  }

  /** The cap that has been reached, if any. */
  reached(): 'time' | 'cost' | undefined {
    if (this.deadline?.aborted) return 'time';
    return (this.spent.costUsd ?? 0) >= (this.caps.maxCostUsd ?? Number.POSITIVE_INFINITY) ? 'cost' : undefined;
  }
}
