import type { Command } from 'commander';
import { openRunContext, type RunOptions, settingsFor } from '../../app/evaluation/run-context';
import { resolveSkill } from '../../app/evaluation/stored';
import { offerTriggers } from '../../evaluation/cases/drafting/offer';
import { confirmPlan, planRuns, type Work } from '../../evaluation/planning/plan';
import { skillName, skillText } from '../../evaluation/planning/subject';
import { saveTriggers } from '../../evaluation/studies/measured';
import { testTriggers } from '../../evaluation/studies/triggers';
import { triggersPage, triggersText } from '../../reports/evaluation/triggers';
import type { TriggerQuery } from '../../workspace/cases/case';
import { loadTriggers } from '../../workspace/cases/load';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';
import { printPlan } from './dry-plan';
import { addRunOptions } from './options';
import { FAILS_GATE, NO_VERDICT } from './present';

interface Options extends RunOptions {
  format: string;
  plan?: boolean;
  strict?: boolean;
}

const RUNS_PER_QUERY = 3;

function workOf(queries: TriggerQuery[], runsPerCase: number): Work {
  if (queries.length > 0)
    return { cases: queries.length, runsPerCase, runs: queries.length * runsPerCase, judgeCalls: 0 };
  throw new UserError(
    t(
      'This skill has no trigger tests. Put [{"query": "…", "should_trigger": true}, …] in evals/eval_queries.json, or let skillgauge draft --triggers start them.',
      '该技能没有触发测试。请在 evals/eval_queries.json 中写入 [{"query": "…", "should_trigger": true}, …]，或用 skillgauge draft --triggers 起草。',
    ),
  );
}

async function run(path: string, options: Options, command: Command): Promise<void> {
  const { skillFile, folder, root } = resolveSkill(path);
  const { yes, runs: runsPerQuery = RUNS_PER_QUERY } = options;
  const text = skillText(skillFile);
  skillName(skillFile, text);
  let queries = loadTriggers(folder);
  if (options.plan) {
    return printPlan(
      planRuns(workOf(queries, runsPerQuery), root, { settings: settingsFor(options, folder) }, skillFile),
      command,
    );
  }
  const conversation = openConversation();
  const context = await openRunContext(options, folder, conversation);
  if (queries.length === 0) queries = await offerTriggers({ skillFile, adviser: context.judge, conversation, yes });
  await confirmPlan(planRuns(workOf(queries, runsPerQuery), root, context, skillFile), context, yes);
  const result = await testTriggers({ skillFile, text, queries, runsPerQuery }, context);
  if (result.withheld) process.exitCode = NO_VERDICT;
  else {
    saveTriggers(skillFile, text, result);
    if (options.strict && result.queries.some(({ passed }) => !passed)) process.exitCode = FAILS_GATE;
  }
  if (options.format === 'json') printJson(result);
  else print((options.format === 'html' ? triggersPage : triggersText)(result));
}

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .option('--plan', 'run nothing, and print what would be run')
    .option('--strict', 'exit with 1 unless every query does as it should')
    .addOption(formatOption('text', 'json', 'html'));
  addRunOptions(command).action(run);
}
