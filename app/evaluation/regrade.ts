import { planRuns } from '../../evaluation/engine/estimate';
import { prepareRegrading, regrade, regradingWork } from '../../evaluation/engine/regrade';
import { describePlan } from '../../evaluation/planning/confirm';
import type { Plan } from '../../evaluation/planning/plan';
import { requirePrices } from '../../evaluation/planning/prices';
import type { Evaluation } from '../../evaluation/records/evaluation';
import { runnerName } from '../../evaluation/records/wording';
import { summarize } from '../../evaluation/results/summarize';
import { reasonToWithhold } from '../../evaluation/results/withholding';
import type { Adviser } from '../../evaluation/runners/runner';
import { Budget } from '../../evaluation/running/budget';
import { isRegradable, needsRegrading } from '../../evaluation/store/staleness';
import { findRelatedSkills } from '../../library/composition/related-skills';
import type { Case } from '../../workspace/cases/case';
import { loadCases } from '../../workspace/cases/load';
import { agrees, type Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { openAdviser } from '../runners/open';
import { type Report, type ReportRequest, reportOf } from './report';
import { type RunOptions, settingsFor, withKeptOptions } from './run-context';
import { resolveSkill, storedEvaluation } from './stored';

export interface RegradeRequest extends ReportRequest, RunOptions {
  yes?: boolean;
}

function requireRegradable(stored: Evaluation, cases: Case[]): void {
  const { id } = stored;
  if (stored.shard)
    throw new UserError(
      t('A shard cannot be graded again. Merge the shards first.', '分片不能重新评分。请先合并分片。'),
    );
  if (stored.state !== 'finished' || reasonToWithhold(stored) === 'unfinished') {
    throw new UserError(
      t(`Evaluation ${id} did not finish, so it cannot be graded again.`, `评估 ${id} 没有完成，无法重新评分。`),
      { code: 'evaluate' },
    );
  }
  if (needsRegrading(stored, cases)) return;
  const ran = stored.cases.filter(({ grading }) => grading !== 'none');
  const other = ran.filter((record) => !cases.some((each) => isRegradable(record, each)));
  if (other.length === 0) {
    throw new UserError(
      t(`No check or assertion has changed since evaluation ${id}.`, `评估 ${id} 之后，没有检查或断言发生变化。`),
    );
  }
  const ids = other.map((record) => record.id).join(', ');
  const message =
    stored.runner.name === 'harbor' || other.some(({ taskHash }) => !taskHash)
      ? t(
          `Evaluation ${id} does not hold enough of its runs to grade them again.`,
          `评估 ${id} 保存的运行内容不足，无法重新评分。`,
        )
      : t(
          `The prompt, inputs or surroundings of case ${ids} have changed, so the stored runs did another task.`,
          `用例 ${ids} 的提示、输入或环境已更改，已保存的运行做的是另一个任务。`,
        );
  throw new UserError(message, { code: 'evaluate' });
}

async function confirm(
  plan: Plan,
  judge: Adviser | undefined,
  conversation: Conversation,
  agreed = false,
): Promise<void> {
  if (plan.judgeCalls === 0 && !plan.commands?.length) return;
  requirePrices(plan, judge);
  const who = judge && plan.judgeCalls > 0 && `${t('Judge', '评审')}: ${runnerName(judge.identity)}`;
  const detail = [t('No agent is run.', '不会运行智能体。'), describePlan(plan), who].filter(Boolean).join('\n');
  if (agreed) return conversation.progress({ message: detail });
  const message = t('Grade the stored runs again?', '要为已保存的运行重新评分吗？');
  if (await agrees(conversation, t('Grade', '评分'), { message, detail })) return;
  throw new UserError(t('Nothing was run.', '没有运行任何内容。'));
}

/** Grades a stored evaluation's runs by the cases as they are now. The result is a new evaluation that gives no status. */
export async function regradeStored(request: RegradeRequest, conversation: Conversation): Promise<Report> {
  const place = resolveSkill(request.skill);
  const { root, folder, skillFile } = place;
  const stored = storedEvaluation(place, request.id);
  const cases = loadCases(folder);
  requireRegradable(stored, cases);
  const wantsJudge = (each: Case): boolean =>
    (each.assertions.length > 0 || each.checks.length === 0) &&
    stored.cases.some((record) => isRegradable(record, each));
  const options = withKeptOptions(request, stored);
  const judge = cases.some(wantsJudge) ? await openAdviser(options, folder, conversation) : undefined;
  const regrading = prepareRegrading(stored, cases, { root, skillFile, judge });
  if (regrading.cases.length === 0) {
    const message = t('No case has "checks", and there is no judge.', '没有用例带有“checks”，也没有评审。');
    throw new UserError(message, { code: 'choose-judge' });
  }
  const settings = settingsFor(request, folder);
  await confirm(planRuns(regradingWork(regrading), root, { settings, judge }), judge, conversation, request.yes);
  const context = { settings, budget: new Budget(settings), conversation, related: findRelatedSkills(skillFile) };
  const evaluation = await regrade(regrading, context);
  return reportOf({ evaluation, result: summarize(evaluation) }, place);
}
