import type { Command } from 'commander';
import { loadEvaluation } from '../../evaluation/store';
import { summarize } from '../../evaluation/summarize';
import { addReportOptions, gate, present, type ReportFlags } from './present';
import { placeOf, storedHeader } from './stored';

export function define(command: Command): void {
  addReportOptions(command.argument('[skill]', "a SKILL.md or a skill's folder", '.'))
    .option('--id <id>', 'the evaluation (default: the newest)')
    .action((path: string, options: ReportFlags & { id?: string }) => {
      const place = placeOf(path);
      const evaluation = loadEvaluation(place.root, storedHeader(place, options.id).id);
      const result = summarize(evaluation);
      present({ evaluation, result }, options, place);
      if (options.failOn) gate(result, options, place);
    });
}
