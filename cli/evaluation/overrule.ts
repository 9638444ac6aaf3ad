import { type Command, Option } from 'commander';
import { type OverruleRequest, overrule } from '../../app/evaluation/overrule';
import { ARMS } from '../../evaluation/records/evaluation';
import { count } from '../command';
import { addSkillArgument } from './options';
import { addReportOptions, gate, present, type ReportFlags } from './present';

export function define(command: Command): void {
  addSkillArgument(command)
    .option('--id <id>', 'the evaluation (default: the newest)')
    .requiredOption('--case <id>', "the run's case")
    .addOption(new Option('--arm <arm>', "the run's arm").choices(ARMS).makeOptionMandatory())
    .requiredOption('--run <n>', "the run's number, from 1", count)
    .option('--grade <n>', 'which of its grades, from 1', count)
    .addOption(new Option('--to <grade>', 'what it should be').choices(['pass', 'fail']).makeOptionMandatory())
    .option('--note <text>', 'why');
  addReportOptions(command).action(async (skill: string, flags: OverruleRequest & ReportFlags) => {
    const report = await overrule({ ...flags, skill });
    present(report, flags);
    if (flags.failOn) gate(report, flags);
  });
}
