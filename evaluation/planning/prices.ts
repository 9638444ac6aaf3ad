import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { Adviser, Runner } from '../runners/runner';
import type { Plan } from './plan';

/** Drafting and advice are charged to the judge, whose model does them. */
export type Spender = 'runner' | 'judge';

export function noCostText(spender: Spender): string {
  const who = spender === 'runner' ? t('This runner', '此运行器') : t('The judge', '评审');
  return t(`${who} reports no cost, so the cap on cost cannot be kept.`, `${who}不报告费用，因此无法执行费用上限。`);
}

export function noPrices(spender: Spender): UserError {
  const way = t(
    'Give its prices in skillgauge.json, or drop the cap.',
    '请在 skillgauge.json 中给出其价格，或去掉该上限。',
  );
  return new UserError(`${noCostText(spender)} ${way}`, { code: 'give-prices', of: spender });
}

/** Under a cap on cost, a runner or a judge with no prices is refused before anything is paid for. */
export function requirePrices({ caps, runs, judgeCalls }: Plan, judge?: Adviser, runner?: Runner): void {
  if (caps.maxCostUsd === undefined) return;
  if (runs > 0 && runner?.isUnpriced) throw noPrices('runner');
  if (judgeCalls > 0 && judge?.isUnpriced) throw noPrices('judge');
}
