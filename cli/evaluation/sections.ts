import type { Command } from 'commander';
import { confirmPlan, planRuns } from '../../evaluation/plan';
import { count, points, range } from '../../evaluation/reports/figures';
import { textTable } from '../../evaluation/reports/text-table';
import { excerpt, scopeText, tallyText, verdictName } from '../../evaluation/reports/wording';
import { chooseSections, evaluateSections, planSections, type SectionStudy, worthOf } from '../../evaluation/sections';
import { skillName } from '../../evaluation/subject';
import { summarize } from '../../evaluation/summarize';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printAside, printJson } from '../terminal-text';
import { collect } from './arguments';
import { addBenchOptions, type BenchOptions, openBench, settingsFor } from './bench';
import { addCaseOption, chosenCases, requireCases } from './chosen-cases';
import { dryPlan, printPlan } from './dry-plan';
import { NO_VERDICT } from './present';
import { placeOf } from './stored';

interface Options extends BenchOptions {
  format: string;
  section?: string[];
  case?: string[];
  plan?: boolean;
  fresh?: boolean;
}

function sectionsText({ sections }: SectionStudy): string {
  const header = t('Section|Line|Tokens|Verdict|Points|With it|Without it', '章节|行|Token|结论|百分点|保留|去掉');
  const rows = sections.map((each) => [
    excerpt(each.title, 40),
    String(each.line),
    count(each.tokens),
    each.withheld ? t('no verdict', '没有结论') : verdictName(each.verdict),
    each.withheld ? '–' : `${points(each.difference)} (${range(each.interval)})`,
    tallyText(each.with),
    tallyText(each.without),
  ]);
  const caveat = t(
    'A section that shows no gain may serve a task that no case asks for, or repeat another section.',
    '没有显示出提升的章节，可能用于用例未涉及的任务，也可能与别的章节重复。',
  );
  return [textTable([header.split('|'), ...rows]), caveat, sections[0] && scopeText(sections[0])].join('\n\n');
}

async function run(path: string, options: Options, command: Command): Promise<void> {
  const place = placeOf(path);
  const { skillFile, folder, root } = place;
  skillName(skillFile);
  const sections = chooseSections(skillFile, options.section ?? []);
  const cases = requireCases(chosenCases(place, options.case), place);
  const settings = settingsFor(options, folder);
  if (options.plan) {
    const one = dryPlan(place, cases, options);
    const work = { ...one, runs: (one.runs / 2) * (sections.length + 1), judgeCalls: one.judgeCalls * sections.length };
    return printPlan(planRuns(work, root, { settings }, skillFile), command);
  }
  const bench = await openBench(options, folder, openConversation());
  const design = { skillFile, sections, cases, runsPerCase: settings.runs, fresh: options.fresh };
  await confirmPlan(planSections(design, bench), bench, options.yes);
  const study: SectionStudy = { sections: [] };
  for await (const { section, evaluation } of evaluateSections(design, bench)) {
    const result = summarize(evaluation);
    study.sections.push(worthOf(section, result));
    if (!result.withheld) continue;
    const errors = result.warnings.find(({ code }) => code === 'errors')?.message ?? '';
    const cause = result.withheld === 'unfinished' ? t('A cap stopped it.', '因达到上限而停止。') : errors;
    printAside(
      t(
        `No verdict on "${section.title}". ${cause} Run this again to go on.`,
        `“${section.title}”没有结论。${cause}再次运行即可继续。`,
      ),
    );
    process.exitCode = NO_VERDICT;
  }
  if (options.format === 'json') printJson(study);
  else print(sectionsText(study));
}

export function define(command: Command): void {
  addCaseOption(command.argument('[skill]', "a SKILL.md or a skill's folder", '.'))
    .option('--section <title>', 'only this section; may be repeated', collect)
    .option('--plan', 'run nothing, and print what would be run')
    .option('--fresh', 'run anew what has been measured before')
    .addOption(formatOption('text', 'json'));
  addBenchOptions(command).action(run);
}
