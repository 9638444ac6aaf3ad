import type { Command } from 'commander';
import { resolveSkill, storedSetup } from '../../app/evaluation/stored';
import { summarize } from '../../evaluation/results/summarize';
import { loadEvaluation } from '../../evaluation/store/store';
import { addReportOptions, gate, present, type ReportFlags } from './present';

export function define(command: Command): void {
  addReportOptions(command.argument('[skill]', "a SKILL.md or a skill's folder", '.'))
    .option('--id <id>', 'the evaluation (default: the newest)')
    .action((path: string, options: ReportFlags & { id?: string }) => {
      const place = resolveSkill(path);
      const evaluation = loadEvaluation(place.root, storedSetup(place, options.id).id);
      const result = summarize(evaluation);
      present({ evaluation, result }, options, place);
      if (options.failOn) gate(result, options, place);
    });
}
