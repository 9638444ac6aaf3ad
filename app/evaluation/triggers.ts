import { offerTriggers } from '../../evaluation/cases/drafting/offer';
import { planRuns } from '../../evaluation/engine/estimate';
import { confirmPlans } from '../../evaluation/planning/confirm';
import type { Plan, Work } from '../../evaluation/planning/plan';
import { skillName, skillText } from '../../evaluation/planning/skill';
import { saveTriggers } from '../../evaluation/studies/stored';
import { testTriggers, triggerRunsLeft } from '../../evaluation/studies/triggers';
import { triggersPage } from '../../reports/evaluation/triggers';
import type { TriggerQuery } from '../../workspace/cases/case';
import { loadTriggers } from '../../workspace/cases/load';
import type { Conversation } from '../../workspace/conversation';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { findRivals, type RivalsRequest } from '../library/rivals';
import { openRunContext, type RunOptions, settingsFor } from './run-context';
import { resolveSkill, type SkillRequest } from './stored';

export type TriggersRequest = SkillRequest & RunOptions & RivalsRequest;

const RUNS_PER_QUERY = 3;

function workOf(queries: TriggerQuery[], runsPerCase: number): Work {
  if (queries.length > 0)
    return { cases: queries.length, runsPerCase, runs: queries.length * runsPerCase, judgeCalls: 0 };
  throw new UserError(
    t(
      'This skill has no trigger tests. Put [{"query": "…", "should_trigger": true}, …] in evals/eval_queries.json.',
      '该技能没有触发测试。请在 evals/eval_queries.json 中写入 [{"query": "…", "should_trigger": true}, …]。',
    ),
    { code: 'draft', kind: 'triggers' },
  );
}

export function planTriggers(request: TriggersRequest): Plan {
  const { skillFile, folder, root } = resolveSkill(request.skill);
  skillName(skillFile);
  const work = workOf(loadTriggers(folder), request.runs ?? RUNS_PER_QUERY);
  return planRuns(work, root, { settings: settingsFor(request, folder) }, skillFile);
}

/** Tests whether the description gets the skill picked. Where there are no queries, it offers to draft them. */
export async function measureTriggers(
  request: TriggersRequest,
  conversation: Conversation,
): Promise<{ result: Awaited<ReturnType<typeof testTriggers>>; page: string }> {
  const { skillFile, folder, root } = resolveSkill(request.skill);
  const { yes, runs: runsPerQuery = RUNS_PER_QUERY } = request;
  const text = skillText(skillFile);
  skillName(skillFile, text);
  const rivals = findRivals(skillFile, request);
  let queries = loadTriggers(folder);
  const context = await openRunContext(request, folder, conversation);
  if (queries.length === 0) queries = await offerTriggers({ skillFile, adviser: context.judge, conversation, yes });
  const design = { skillFile, text, queries, runsPerQuery, rivals };
  const work = { ...workOf(queries, runsPerQuery), runs: triggerRunsLeft(design, context) };
  const plan = planRuns(work, root, context, skillFile);
  const names = excerpt(rivals.map(({ name }) => name).join(', '), 600);
  const lead =
    names && t(`The agent also gets the descriptions of: ${names}.`, `智能体还会看到以下技能的描述：${names}。`);
  await confirmPlans([{ ...context, plan }], { conversation, agreed: yes, lead });
  const result = await testTriggers(design, context);
  if (!result.withheld) saveTriggers(skillFile, text, result);
  return { result, page: triggersPage(result) };
}
