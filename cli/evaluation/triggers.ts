import type { Command } from 'commander';
import { offerTriggers } from '../../evaluation/drafting/offer';
import { saveTriggers } from '../../evaluation/measured';
import { confirmPlan, planRuns, type Work } from '../../evaluation/plan';
import { percent } from '../../evaluation/reports/figures';
import { textTable } from '../../evaluation/reports/text-table';
import { excerpt, runnerName } from '../../evaluation/reports/wording';
import { skillName, skillText } from '../../evaluation/subject';
import { type TriggerResult, testTriggers } from '../../evaluation/triggers';
import type { TriggerQuery } from '../../workspace/cases/case';
import { loadTriggers } from '../../workspace/cases/load';
import { t } from '../../workspace/locale';
import { Refusal } from '../../workspace/refusal';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';
import { addBenchOptions, type BenchOptions, openBench, settingsFor } from './bench';
import { printPlan } from './dry-plan';
import { FAILS_GATE, NO_VERDICT } from './present';
import { placeOf } from './stored';

interface Options extends BenchOptions {
  format: string;
  plan?: boolean;
  strict?: boolean;
}

const RUNS_PER_QUERY = 3;

function figuresText({ withheld, precision, recall }: TriggerResult): string {
  if (withheld) {
    const cause =
      withheld === 'unfinished'
        ? t('a cap stopped it', '因达到上限而停止')
        : t('too many runs measured nothing', '太多运行没有测得结果');
    return t(`No figures: ${cause}. Run this again to go on.`, `没有结果：${cause}。再次运行即可继续。`);
  }
  return t(
    `Precision ${percent(precision)} (of the queries that picked the skill, those that should have).\nRecall ${percent(recall)} (of the queries that should pick it, those that did).`,
    `精确率 ${percent(precision)}（触发了技能的请求中，应当触发的比例）。\n召回率 ${percent(recall)}（应当触发的请求中，实际触发的比例）。`,
  );
}

function triggersText(result: TriggerResult): string {
  const rows = result.queries.map(({ query, shouldTrigger, triggered, runs, errored, passed }) => [
    passed === undefined ? '–' : passed ? '✓' : '✗',
    shouldTrigger ? t('yes', '是') : t('no', '否'),
    `${triggered}/${runs}${errored > 0 ? t(` (${errored} not measured)`, `（${errored} 次未测得）`) : ''}`,
    excerpt(query, 70),
  ]);
  const runner = runnerName(result.runner);
  return [
    figuresText(result),
    textTable([['', t('Should', '应触发'), t('Triggered', '已触发'), t('Query', '请求')], ...rows]),
    ...result.errors.slice(0, 3).map((error) => `${t('Error', '错误')}: ${excerpt(error, 300)}`),
    t(
      `The result holds for these queries and this runner (${runner}).`,
      `结果仅适用于这些请求和这个运行器（${runner}）。`,
    ),
  ].join('\n\n');
}

function workOf(queries: TriggerQuery[], runsPerCase: number): Work {
  if (queries.length > 0)
    return { cases: queries.length, runsPerCase, runs: queries.length * runsPerCase, judgeCalls: 0 };
  throw new Refusal(
    t(
      'This skill has no trigger tests. Put [{"query": "…", "should_trigger": true}, …] in evals/trigger-tests.json.',
      '该技能没有触发测试。请在 evals/trigger-tests.json 中写入 [{"query": "…", "should_trigger": true}, …]。',
    ),
  );
}

async function run(path: string, options: Options, command: Command): Promise<void> {
  const { skillFile, folder, root } = placeOf(path);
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
  const bench = await openBench(options, folder, conversation);
  if (queries.length === 0) queries = await offerTriggers({ skillFile, adviser: bench.judge, conversation, yes });
  await confirmPlan(planRuns(workOf(queries, runsPerQuery), root, bench, skillFile), bench, yes);
  const result = await testTriggers({ skillFile, text, queries, runsPerQuery }, bench);
  if (result.withheld) process.exitCode = NO_VERDICT;
  else {
    saveTriggers(skillFile, text, result);
    if (options.strict && result.queries.some(({ passed }) => !passed)) process.exitCode = FAILS_GATE;
  }
  if (options.format === 'json') printJson(result);
  else print(triggersText(result));
}

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .option('--plan', 'run nothing, and print what would be run')
    .option('--strict', 'exit with 1 unless every query does as it should')
    .addOption(formatOption('text', 'json'));
  addBenchOptions(command).action(run);
}
