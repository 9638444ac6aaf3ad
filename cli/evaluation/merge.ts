import type { Command } from 'commander';
import { merge } from '../../app/evaluation/merge';
import { printNotice } from '../remedies';
import { addReportOptions, gate, present, type ReportFlags } from './present';

export function define(command: Command): void {
  addReportOptions(command.argument('<paths...>', "shards' JSON files, folders of them, or Harbor's job folders"))
    .option('--skill <path>', 'the skill, where it is not found by itself')
    .action(async (paths: string[], flags: ReportFlags & { skill?: string }) => {
      const report = await merge({ paths, skill: flags.skill }, { notice: printNotice });
      present(report, flags);
      gate(report, flags);
    });
}
