import { planRuns } from '../../evaluation/engine/estimate';
import { type Plan, remainingWork } from '../../evaluation/planning/plan';
import { caseRecords, runCounts } from '../../evaluation/planning/setup';
import type { EvaluationSetup } from '../../evaluation/records/evaluation';
import { chosenRunner } from '../../evaluation/runners/choice';
import type { Case } from '../../workspace/cases/case';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { missingFor } from '../runners/missing-needs';
import { hasAdviser } from '../runners/open';
import { chosenShell } from '../runners/shell-choice';
import { type RunOptions, settingsFor } from './run-context';
import type { SkillLocation } from './stored';

/** The most that a new evaluation would run. No runner is opened, so nothing is known of runs that could be reused. */
export async function dryPlan(
  place: SkillLocation,
  chosen: Case[],
  options: RunOptions & Pick<EvaluationSetup, 'shard'>,
  conversation: Conversation,
): Promise<Plan> {
  const { skillFile, folder, root } = place;
  const settings = settingsFor(options, folder);
  const hasJudge = hasAdviser(options, folder);
  const lacksJudge = !hasJudge && chosen.every(({ checks }) => checks.length === 0);
  if (lacksJudge) {
    const message = t(
      'No case has "checks", so this plan needs a judge.',
      '所有用例都没有“checks”，因此该计划需要评审。',
    );
    conversation.notice(message, { code: 'choose-judge' });
  }
  const named = chosenRunner(options, folder)?.choice;
  const cases = caseRecords({ cases: chosen, skillFile }, hasJudge || lacksJudge, named);
  const { shard } = options;
  const counts = runCounts({ runsPerCase: settings.runs, shard });
  const work = remainingWork({ ...counts, cases, runs: [], look: 1, shard, panelSize: settings.panelSize }, chosen);
  // With no runner chosen yet, the built-in agent is the one that needs no set-up.
  const choice = named ?? { ...options, allowHosts: options.allowHost, name: 'model' };
  const shell = await chosenShell(choice, options, folder, conversation);
  return {
    ...planRuns(work, root, { settings }, skillFile),
    missing: await missingFor(folder, shell, work.hosts ?? [], work.supplied),
  };
}
