import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Report } from '../../app/evaluation/report';
import { writeReports } from '../../app/evaluation/report';
import { describePlan } from '../../evaluation/planning/confirm';
import type { Plan } from '../../evaluation/planning/plan';
import { canContinue } from '../../evaluation/records/evaluation';
import { type Retry, resultFailsGate } from '../../evaluation/results/caveat';
import { retryLabel } from '../../evaluation/results/retry';
import { type ReportFormat, renderReport } from '../../reports/evaluation/render';
import { t } from '../../workspace/locale';
import { GATES, type Gate } from '../../workspace/settings/evaluation';
import { formatOption } from '../command';
import { withRemedy } from '../remedies';
import { print, printAside, printJson } from '../terminal-text';

export interface ReportFlags {
  format: ReportFormat | 'json';
  details?: boolean;
  output?: string;
  failOn?: Gate;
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

export function retryStep(retry: Retry): string {
  return `${retryLabel(retry)}: skillgauge eval SKILL --${retry.option} ${retry.value}`;
}

/** What to type next. The editor's page has buttons for the same. */
function nextSteps({ result, regradable }: Report): string[] {
  const { state, withheld, more, caveat, shard, runner, with: tried } = result;
  // Without an id, these commands mean the last evaluation against no skill.
  const id = result.against ? ` --id ${result.id}` : '';
  const isResumable = state !== 'finished' || (withheld && !shard);
  const steps = [
    isResumable && `${t('Resume', '继续')}: skillgauge eval SKILL --resume${id}`,
    caveat?.retry && retryStep(caveat.retry) + (result.against ? ` --against ${result.label}` : ''),
    more && `${t('Run more', '追加运行')}: skillgauge eval SKILL --more${id}`,
  ];
  return [
    ...(runner.name === 'harbor' || result.regraded || !canContinue(result.kind) ? [] : steps),
    regradable &&
      `${t('Grade these runs by the changed checks', '按修改后的检查为这些运行评分')}: skillgauge regrade SKILL`,
    tried.failed + tried.errored > 0 &&
      `${t('For the answers and the evidence of each run', '查看每次运行的回答和证据')}: skillgauge report SKILL${id} --output FOLDER`,
  ].filter((step) => typeof step === 'string');
}

/** What `eval`, `report`, `overrule` and `merge` print as JSON. A shard always has its runs. */
export function reportJson({ evaluation, result, folder, stale }: Report, details = false): object {
  return { ...result, folder, stale, runs: details || evaluation.shard ? evaluation.runs : undefined };
}

/** Prints a result and writes its reports. */
export function present(report: Report, { format, details, output, failOn = report.failOn }: ReportFlags): void {
  const { evaluation, result } = report;
  if (format === 'json') printJson(reportJson(report, details));
  else print(renderReport(format, evaluation, result, { ...report, failOn }).trimEnd());
  const steps = format === 'text' ? nextSteps(report) : [];
  if (steps.length > 0) print(['', ...steps].join('\n'));
  if (output) writeReports(output, evaluation, result, { ...report, failOn });
}

/** Sets the exit code. A result with no verdict must not pass for one that cleared the gate. */
export function gate({ result, failOn }: Report, flags: ReportFlags): void {
  if (result.shard && result.state === 'finished') return;
  if (result.withheld) {
    const causes = result.warnings.filter(({ code }) => [result.withheld, 'errors', 'discarded'].includes(code));
    const remedy =
      result.runner.name === 'harbor' || result.regraded ? undefined : ({ code: 'resume', id: result.id } as const);
    printAside(`skillgauge: ${withRemedy(causes.map(({ message }) => message).join('\n'), remedy)}`);
    process.exitCode = NO_VERDICT;
  } else if (resultFailsGate(result, flags.failOn ?? failOn)) process.exitCode = FAILS_GATE;
}

/** JSON, unless text was asked for by name: scripts read a plan with no `--format`. */
export function wantsTextPlan(command: Command): boolean {
  return command.getOptionValueSource('format') === 'cli' && command.opts().format === 'text';
}

export function printPlan(plan: Plan, command: Command): void {
  if (wantsTextPlan(command)) print(describePlan(plan));
  else printJson(plan);
}
