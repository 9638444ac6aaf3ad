import type { RunContext } from '../../evaluation/engine/context';
import { outputText } from '../../evaluation/grading/judging/material';
import { comparePair } from '../../evaluation/grading/judging/panel';
import type { Arm, Run } from '../../evaluation/records/evaluation';
import type { KeptFiles } from '../../evaluation/records/kept-files';
import { measuredPairs } from '../../evaluation/records/slots';
import type { Adviser } from '../../evaluation/runners/runner';
import { runConcurrently } from '../../evaluation/running/pool';
import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import type { PanelCount } from '../record';
import { BudgetSpent } from '../session';

const [LEAST_PAIRS, MOST_PAIRS] = [3, 9];

/** About one pair for each case is enough, because the panel verifies nothing. */
export function pairsFor(cases: number): number {
  return Math.min(MOST_PAIRS, Math.max(LEAST_PAIRS, cases));
}

/** Pairs runs by number, never by outcome, so that the choice favours neither text. */
function pairsOf(runs: Run[], count: number): Record<Arm, Run>[] {
  return measuredPairs(runs)
    .sort((a, b) => a.with.number - b.with.number)
    .slice(0, count);
}

/** Each judge gets a fresh context with only a task and two answers, so that it cannot tell which text is new. */
export async function countPanel(
  runs: Run[],
  cases: Case[],
  judge: Adviser,
  context: RunContext,
  keptFiles: KeptFiles,
): Promise<PanelCount> {
  const { settings, budget, conversation } = context;
  const count: PanelCount = { judges: settings.panelSize, won: 0, lost: 0, tied: 0 };
  conversation.progress({ message: t('The panel compares the answers', '评审正在比较答案') });
  const limits = { concurrency: settings.concurrency, budget, conversation };
  const cap = await runConcurrently(pairsOf(runs, pairsFor(cases.length)), limits, async (pair, signal) => {
    const task = cases.find(({ id }) => id === pair.with.caseId);
    if (!task || outputText(pair.with) === outputText(pair.without)) {
      count.tied++;
      return;
    }
    const { winner, error, usage } = await comparePair(task, pair, judge, settings.panelSize, signal, keptFiles);
    budget.spend(usage);
    if (error) count.error = error;
    else count[winner === 'with' ? 'won' : winner ? 'lost' : 'tied']++;
  });
  if (cap) throw new BudgetSpent();
  return count;
}
