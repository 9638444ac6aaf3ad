import type { Command } from 'commander';
import { storedReport } from '../../app/evaluation/report';
import { addSkillArgument } from './options';
import { addReportOptions, gate, present, type ReportFlags } from './present';

export function define(command: Command): void {
  addReportOptions(addSkillArgument(command))
    .option('--id <id>', 'the evaluation (default: the newest)')
    .action((skill: string, flags: ReportFlags & { id?: string }) => {
      const report = storedReport({ skill, id: flags.id });
      present(report, flags);
      if (flags.failOn) gate(report, flags);
    });
}
