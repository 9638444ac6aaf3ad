import { join } from 'node:path';
import type { Evaluation } from '../../evaluation/records/evaluation';
import type { Result } from '../../evaluation/results/result';
import { writeWhole } from '../../workspace/files/write-file';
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
}

export function renderReport(
  format: ReportFormat,
  { runs }: Evaluation,
  result: Result,
  { failOn = 'hurts', stale }: ReportOptions = {},
): string {
  if (format === 'html') return htmlReport(result, runs, { stale });
  if (format === 'junit') return junitReport(result, runs, { failOn, stale });
  return format === 'markdown' ? markdownReport(result, { stale }) : textReport(result, { stale });
}

/** Writes every report that is a file into a folder. */
export function writeReports(folder: string, evaluation: Evaluation, result: Result, options?: ReportOptions): void {
  const report = (format: ReportFormat): string => `${renderReport(format, evaluation, result, options).trimEnd()}\n`;
  const files = benchmarkFiles(result, evaluation.runs)
    .set('report.html', report('html'))
    .set('report.md', report('markdown'))
    .set('junit.xml', report('junit'));
  for (const [name, text] of files) {
    writeWhole(join(folder, name), text, { flush: false });
  }
}
