import type { Command } from 'commander';
import { measureTriggers, planTriggers, type TriggersRequest } from '../../app/evaluation/triggers';
import { triggersText } from '../../reports/evaluation/triggers';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';
import { addRunOptions, addSkillArgument, collect } from './options';
import { FAILS_GATE, NO_VERDICT, printPlan } from './present';

async function run(
  skill: string,
  flags: TriggersRequest & { format: string; strict?: boolean },
  command: Command,
): Promise<void> {
  if (flags.plan) return printPlan(planTriggers({ ...flags, skill }), command);
  const { result, page } = await measureTriggers({ ...flags, skill }, openConversation());
  if (result.withheld) process.exitCode = NO_VERDICT;
  else if (flags.strict && result.queries.some(({ passed }) => !passed)) process.exitCode = FAILS_GATE;
  if (flags.format === 'json') printJson(result);
  else print(flags.format === 'html' ? page : triggersText(result));
}

export function define(command: Command): void {
  addSkillArgument(command)
    .option('--plan', 'run nothing, and print what would be run')
    .option('--rivals', "offer the agent the library's other skills too, and name those that take a request")
    .option('--rivals-in <folder>', 'the same, with the skills in this folder; may be repeated', collect)
    .option('--strict', 'exit with 1 unless every query does as it should')
    .addOption(formatOption('text', 'json', 'html'));
  addRunOptions(command).action(run);
}
