import type { RootContent } from 'mdast';
import { toMarkdown } from '../../../workspace/markdown';
import { textTable } from '../../../workspace/text-table';
import { paragraph, table, text, titledList } from '../../formats/markdown';
import { evaluationSuite, junitDocument, type Suite } from '../junit';
import { type ReportFormat, reportFiles } from '../render';
import { list } from '../text';
import { batchPage } from './html';
import {
  type Batch,
  type BatchRow,
  batchCaution,
  batchSummary,
  batchTable,
  batchTitle,
  rowNotes,
  rowTitle,
  stateLabel,
} from './rows';

function batchText(batch: Batch): string {
  const { header, rows } = batchTable(batch);
  return [
    `${batchTitle(batch)}\n${batchSummary(batch)}`,
    rows.length > 0 && textTable([header, ...rows]),
    ...batch.rows.map((row) => list(rowTitle(row, batch), rowNotes(row))),
    batchCaution(batch),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function batchMarkdown(batch: Batch): string {
  const [{ header, rows }, caution] = [batchTable(batch), batchCaution(batch)];
  const blocks: (RootContent | false)[] = [
    { type: 'heading', depth: 3, children: [text(batchTitle(batch))] },
    paragraph(batchSummary(batch)),
    rows.length > 0 && table(header, rows),
    ...batch.rows.flatMap((row) => titledList(rowTitle(row, batch), rowNotes(row))),
    caution !== undefined && paragraph(caution),
  ];
  return toMarkdown(blocks.filter((block) => block !== false));
}

function suiteOf(row: BatchRow, batch: Batch): Suite {
  const name = rowTitle(row, batch);
  if (row.state === 'evaluated') return { ...evaluationSuite(row.result, row.evaluation.runs, row), name };
  const [fault, message] =
    row.state === 'failed' ? (['error', row.problem] as const) : (['skipped', stateLabel(row)] as const);
  return { name, tests: [{ name: 'verdict', milliseconds: 0, fault, message, output: message }] };
}

export function renderBatch(format: ReportFormat, batch: Batch): string {
  if (format === 'junit') return junitDocument(batch.rows.map((row) => suiteOf(row, batch)));
  return { text: batchText, markdown: batchMarkdown, html: batchPage }[format](batch);
}

/** The table in each format that is a file, and each evaluation's own reports in a folder of its id. */
export function batchFiles(batch: Batch): Map<string, string> {
  const report = (format: ReportFormat): string => `${renderBatch(format, batch).trimEnd()}\n`;
  const own = batch.rows.flatMap((row) =>
    row.state === 'evaluated'
      ? [...reportFiles(row.evaluation, row.result, row)].map(
          ([path, content]) => [`${row.result.id}/${path}`, content] as const,
        )
      : [],
  );
  return new Map<string, string>(own)
    .set('report.html', report('html'))
    .set('report.md', report('markdown'))
    .set('junit.xml', report('junit'));
}
