import type { Command } from 'commander';
import { merge } from '../../app/evaluation/merge';
import { printNotice } from '../remedies';
import { addReportOptions, gate, present, type ReportFlags } from './present';

export function define(command: Command): void {
  addReportOptions(command.argument('[paths...]', "shards' JSON files, folders of them, or Harbor's job folders"))
    .option('--skill <path>', 'the skill, where it is not found by itself')
    .option('--with <jobs...>', 'Harbor jobs of your own tasks that had the skill')
    .option('--without <jobs...>', 'the jobs of the same tasks that did not')
    .action(async (paths: string[], flags: ReportFlags & { skill?: string; with?: string[]; without?: string[] }) => {
      const jobs = { with: flags.with, without: flags.without };
      const report = await merge({ paths, skill: flags.skill, jobs }, { notice: printNotice });
      present(report, flags);
      gate(report, flags);
    });
}
