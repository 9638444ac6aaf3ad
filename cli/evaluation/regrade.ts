import type { Command } from 'commander';
import { type RegradeRequest, regradeStored } from '../../app/evaluation/regrade';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { addLimitOptions, addSkillArgument } from './options';
import { addReportOptions, gate, present, type ReportFlags } from './present';

export function define(command: Command): void {
  addSkillArgument(command)
    .option('--id <id>', 'the evaluation (default: the newest)')
    .option('-y, --yes', "agree beforehand to the checks' commands and the judge's cost");
  addLimitOptions(addReportOptions(command), ['concurrency', 'maxMinutes', 'maxCost']);
  addRunnerOptions(command).action(async (skill: string, flags: RegradeRequest & ReportFlags) => {
    const report = await regradeStored({ ...flags, skill }, openConversation());
    present(report, flags);
    if (flags.failOn || report.result.withheld) gate(report, flags);
  });
}
