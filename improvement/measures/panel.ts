import type { Bench } from '../../evaluation/design';
import { outputText } from '../../evaluation/judging/material';
import { comparePair } from '../../evaluation/judging/panel';
import { workThrough } from '../../evaluation/pool';
import type { Arm, Run } from '../../evaluation/record';
import type { Adviser } from '../../evaluation/runners/runner';
import { measuredPairs } from '../../evaluation/schedule';
import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import type { PanelCount } from '../record';
import { BudgetSpent } from '../session';

const [LEAST_PAIRS, MOST_PAIRS] = [3, 9];

/** One for each case, within bounds: the panel verifies nothing, so it need not read every run. */
export function pairsFor(cases: number): number {
  return Math.min(MOST_PAIRS, Math.max(LEAST_PAIRS, cases));
}

/** By number and never by outcome, so that the choice favours neither text. */
function pairsOf(runs: Run[], count: number): Record<Arm, Run>[] {
  return measuredPairs(runs)
    .sort((a, b) => a.with.number - b.with.number)
    .slice(0, count);
}

/** Each judge is a context of its own, which sees a task and two answers: no skill, no direction, no earlier round. */
export async function countPanel(runs: Run[], cases: Case[], judge: Adviser, bench: Bench): Promise<PanelCount> {
  const { settings, budget, conversation } = bench;
  const count = { judges: settings.panelSize, won: 0, lost: 0, tied: 0 };
  conversation.progress({ message: t('The panel compares the answers', '评审正在比较答案') });
  const cap = await workThrough(pairsOf(runs, pairsFor(cases.length)), bench, async (pair, signal) => {
    const task = cases.find(({ id }) => id === pair.with.caseId);
    if (!task || outputText(pair.with) === outputText(pair.without)) {
      count.tied++;
      return;
    }
    const { winner, error, usage } = await comparePair(task, pair, judge, settings.panelSize, signal);
    budget.spend(usage);
    if (!error) count[winner === 'with' ? 'won' : winner ? 'lost' : 'tied']++;
  });
  if (cap) throw new BudgetSpent();
  return count;
}
