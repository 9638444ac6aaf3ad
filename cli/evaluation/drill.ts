import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { type DrillRequest, drill, planDrills, saveDrillsAsCases } from '../../app/drills/drill';
import { isMostlyIgnored } from '../../evaluation/drills/results';
import { type DrillReport, drillsPage } from '../../reports/drills/html';
import { drillsJunit, drillsMarkdown, drillsText } from '../../reports/drills/text';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { count } from '../command';
import { openConversation } from '../conversation';
import { withRemedy } from '../remedies';
import { print, printAside, printJson } from '../terminal-text';
import { addCaseOption, addRunOptions, addSkillArgument } from './options';
import { addReportOptions, FAILS_GATE, NO_VERDICT, printPlan, type ReportFlags } from './present';

type Flags = DrillRequest & ReportFlags & { save?: boolean };

const RENDERERS = { text: drillsText, html: drillsPage, markdown: drillsMarkdown, junit: drillsJunit };
const FILES = { 'report.html': drillsPage, 'report.md': drillsMarkdown, 'junit.xml': drillsJunit };

function jsonOf({ views, notDrilled }: DrillReport, details = false): object {
  return {
    drills: views.map(({ result, runs }) => ({
      ...result,
      runs: details ? runs.map(({ run, outcome }) => ({ ...run, outcome })) : undefined,
    })),
    notDrilled: notDrilled.map(({ line, kind, text, reason }) => ({ line, kind, text, reason })),
  };
}

function save(request: Flags): void {
  const { file, ids } = saveDrillsAsCases(request);
  if (request.format === 'json') printJson({ file, saved: ids });
  else if (ids.length > 0) print(t(`Added to ${file}: ${ids.join(', ')}`, `已添加到 ${file}：${ids.join('、')}`));
  else print(t('The skill has these cases already.', '该技能已有这些用例。'));
}

async function run(skill: string, flags: Flags, command: Command): Promise<void> {
  const request = { ...flags, skill };
  if (flags.save) return save(request);
  if (flags.plan) return printPlan(planDrills(request), command);
  const report = await drill(request, openConversation());
  const { format, output, details, failOn } = flags;
  if (format === 'json') printJson(jsonOf(report, details));
  else print(RENDERERS[format](report).trimEnd());
  if (output) for (const [name, render] of Object.entries(FILES)) writeWhole(join(output, name), render(report));
  if (!report.isComplete) {
    const cause = t(
      'A cap stopped the drills, or too many runs ended in an error.',
      '演练因达到上限而停止，或出错的运行过多。',
    );
    printAside(`skillgauge: ${withRemedy(cause, { code: 'resume', id: report.views[0]?.result.evaluation ?? '' })}`);
    process.exitCode = NO_VERDICT;
  } else if (failOn !== 'never' && report.views.some(({ result }) => isMostlyIgnored(result)))
    process.exitCode = FAILS_GATE;
}

export function define(command: Command): void {
  addCaseOption(addSkillArgument(command))
    .option(
      '--line <n>',
      'only the failure mode or ban at this line; may be repeated',
      (text, earlier: number[] = []) => [...earlier, count(text)],
    )
    .option('--without-line', 'also run each drill with its line removed, and compare')
    .option('--no-prose', 'drill only what needs no judge')
    .option('--plan', 'run nothing, and print what would be run')
    .option('--resume', 'finish the last drills')
    // Drills reuse no runs, and a script that passes `eval`'s options should still work.
    .addOption(new Option('--fresh').hideHelp())
    .option('--save', "run nothing, and add the drills to the skill's cases");
  addRunOptions(addReportOptions(command)).action(run);
}
