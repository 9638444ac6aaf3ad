import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Outcome } from '../../app/evaluation/run-and-record';
import type { SkillLocation } from '../../app/evaluation/stored';
import type { Result } from '../../evaluation/results/result';
import type { Run } from '../../evaluation/store/record';
import { stalenessOf } from '../../evaluation/store/staleness';
import { evaluationFolder } from '../../evaluation/store/store';
import { type ReportFormat, renderReport, writeReports } from '../../reports/evaluation/render';
import { failsGate, GATES, type Gate } from '../../workspace/settings/evaluation';
import { loadSettings } from '../../workspace/settings/settings';
import { formatOption } from '../command';
import { print, printAside, printJson } from '../terminal-text';

export interface ReportFlags {
  format: ReportFormat | 'json';
  details?: boolean;
  output?: string;
  failOn?: Gate;
}

/** What `eval`, `report`, `overrule` and `merge` print as JSON. */
interface PrintedResult extends Result {
  /** Where the evaluation is stored. */
  folder?: string;
  stale?: boolean;
  /** With `--details`, and always for a shard. */
  runs?: Run[];
}

export const FAILS_GATE = 1;
export const NO_VERDICT = 2;

export function addReportOptions(command: Command): Command {
  return command
    .addOption(formatOption('text', 'json', 'html', 'markdown', 'junit'))
    .option('--details', 'put every run in the JSON')
    .option('--output <folder>', 'also write every report there, with benchmark.json and grading.json', (path) =>
      resolve(path),
    )
    .addOption(new Option('--fail-on <verdict>', 'exit with 1 on this verdict or a worse one').choices(GATES));
}

function failOnOf({ failOn }: ReportFlags, place: SkillLocation | undefined): Gate {
  return failOn ?? loadSettings(place?.folder ?? process.cwd()).evaluation.failOn;
}

/** Prints a result and writes its reports. There is no `place` for merged shards whose skill is not on this machine. */
export function present({ evaluation, result }: Outcome, flags: ReportFlags, place: SkillLocation | undefined): void {
  const { format, details, output } = flags;
  const options = { failOn: failOnOf(flags, place), stale: place && stalenessOf(place.skillFile)(evaluation) };
  if (format === 'json') {
    const folder = place && evaluationFolder(place.root, evaluation.id);
    const runs = details || evaluation.shard ? evaluation.runs : undefined;
    printJson({ ...result, folder, stale: options.stale, runs } satisfies PrintedResult);
  } else print(renderReport(format, evaluation, result, options).trimEnd());
  if (output) writeReports(output, evaluation, result, options);
}

/** Sets the exit code. A result with no verdict must not pass for one that cleared the gate. */
export function gate(result: Result, flags: ReportFlags, place: SkillLocation | undefined): void {
  if (result.shard && result.state === 'finished') return;
  if (result.withheld) {
    const causes = result.warnings.filter(({ code }) => [result.withheld, 'errors', 'discarded'].includes(code));
    printAside(`skillgauge: ${causes.map(({ message }) => message).join('\n')}`);
    process.exitCode = NO_VERDICT;
  } else if (failsGate(result.verdict, failOnOf(flags, place))) process.exitCode = FAILS_GATE;
}
