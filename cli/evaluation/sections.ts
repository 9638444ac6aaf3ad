import type { Command } from 'commander';
import { openRunContext, type RunOptions, settingsFor } from '../../app/evaluation/run-context';
import { resolveSkill } from '../../app/evaluation/stored';
import { confirmPlan, planRuns } from '../../evaluation/planning/plan';
import { skillName } from '../../evaluation/planning/subject';
import { summarize } from '../../evaluation/results/summarize';
import { DEFAULT_RUNS } from '../../evaluation/statistics/analyses';
import {
  chooseSections,
  evaluateSections,
  planSections,
  type SectionStudy,
  worthOf,
} from '../../evaluation/studies/sections';
import { sectionsPage, sectionsText } from '../../reports/evaluation/sections';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printAside, printJson } from '../terminal-text';
import { collect } from './arguments';
import { addCaseOption, chosenCases, requireCases } from './chosen-cases';
import { dryPlan, printPlan } from './dry-plan';
import { addRunOptions } from './options';
import { NO_VERDICT } from './present';

interface Options extends RunOptions {
  format: string;
  section?: string[];
  case?: string[];
  plan?: boolean;
  fresh?: boolean;
}

async function run(path: string, options: Options, command: Command): Promise<void> {
  const place = resolveSkill(path);
  const { skillFile, folder, root } = place;
  const name = skillName(skillFile);
  const sections = chooseSections(skillFile, options.section ?? []);
  const cases = requireCases(chosenCases(place, options.case), place);
  const settings = settingsFor(options, folder);
  // The sections share the whole skill's runs, so none of them stops early.
  const runsPerCase = settings.runs ?? DEFAULT_RUNS;
  if (options.plan) {
    const one = await dryPlan(place, cases, { ...options, runs: runsPerCase }, openConversation());
    const work = { ...one, runs: (one.runs / 2) * (sections.length + 1), judgeCalls: one.judgeCalls * sections.length };
    return printPlan(planRuns(work, root, { settings }, skillFile), command);
  }
  const context = await openRunContext(options, folder, openConversation());
  const design = { skillFile, sections, cases, runsPerCase, fresh: options.fresh };
  await confirmPlan(planSections(design, context), context, options.yes);
  const study: SectionStudy = { sections: [] };
  for await (const { section, evaluation } of evaluateSections(design, context)) {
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
  else print(options.format === 'html' ? sectionsPage(name, study) : sectionsText(study));
}

export function define(command: Command): void {
  addCaseOption(command.argument('[skill]', "a SKILL.md or a skill's folder", '.'))
    .option('--section <title>', 'only this section; may be repeated', collect)
    .option('--plan', 'run nothing, and print what would be run')
    .option('--fresh', 'run anew what has been measured before')
    .addOption(formatOption('text', 'json', 'html'));
  addRunOptions(command).action(run);
}
