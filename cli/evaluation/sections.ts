import type { Command } from 'commander';
import { measureSections, planSectionStudy, type SectionsRequest } from '../../app/evaluation/sections';
import { sectionsText } from '../../reports/evaluation/sections';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';
import { addCaseOption, addRunOptions, addSkillArgument, collect } from './options';
import { NO_VERDICT, printPlan } from './present';

async function run(skill: string, flags: SectionsRequest & { format: string }, command: Command): Promise<void> {
  if (flags.plan) return printPlan(await planSectionStudy({ ...flags, skill }, openConversation()), command);
  const { study, page, isComplete } = await measureSections({ ...flags, skill }, openConversation());
  if (!isComplete) process.exitCode = NO_VERDICT;
  if (flags.format === 'json') printJson(study);
  else print(flags.format === 'html' ? page : sectionsText(study));
}

export function define(command: Command): void {
  addCaseOption(addSkillArgument(command))
    .option('--section <title>', 'only this section; may be repeated', collect)
    .option('--plan', 'run nothing, and print what would be run')
    .option('--fresh', 'run anew what has been measured before')
    .addOption(formatOption('text', 'json', 'html'));
  addRunOptions(command).action(run);
}
