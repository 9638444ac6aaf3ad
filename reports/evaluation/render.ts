import type { Evaluation } from '../../evaluation/records/evaluation';
import type { Result } from '../../evaluation/results/result';
import type { Trace } from '../../library/trace/trace';
import type { Gate } from '../../workspace/settings/evaluation';
import { benchmarkFiles } from './benchmark';
import { htmlReport } from './html-report';
import { junitReport } from './junit';
import { markdownReport } from './markdown';
import { textReport } from './text';

export type ReportFormat = 'text' | 'html' | 'markdown' | 'junit';

export interface ReportOptions {
  /** What fails JUnit's verdict test. */
  failOn?: Gate;
  /** The skill or its cases have changed since the evaluation. */
  stale?: boolean;
  /** What the runs did with the skill's lines, where the skill is at hand. */
  trace?: Trace;
  /** Some case has changed in its grading alone. */
  regradable?: boolean;
  /** The project whose store has the runs' files, where an HTML report is to carry them. */
  filesFrom?: string;
}

export function renderReport(
  format: ReportFormat,
  { runs }: Evaluation,
  result: Result,
  { failOn = 'hurts', stale, trace, filesFrom, regradable }: ReportOptions = {},
): string {
  if (format === 'html') return htmlReport(result, runs, { stale, trace, filesFrom, regradable });
  if (format === 'junit') return junitReport(result, runs, { failOn, stale });
  return format === 'markdown' ? markdownReport(result, { stale }) : textReport(result, { stale });
}

/** The text of every report that is a file, by its path. */
export function reportFiles(evaluation: Evaluation, result: Result, options?: ReportOptions): Map<string, string> {
  const report = (format: ReportFormat): string => `${renderReport(format, evaluation, result, options).trimEnd()}\n`;
  return benchmarkFiles(result, evaluation.runs)
    .set('report.html', report('html'))
    .set('report.md', report('markdown'))
    .set('junit.xml', report('junit'));
}
