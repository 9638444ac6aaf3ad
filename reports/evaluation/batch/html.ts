import { t } from '../../../workspace/locale';
import { type Content, html } from '../../formats/html';
import { actionButton, badge, page, table } from '../../formats/page';
import { VERDICT_TONES } from '../charts';
import {
  type Batch,
  type BatchRow,
  batchCaution,
  batchSummary,
  batchTable,
  batchTitle,
  lacksVerdict,
  rowNotes,
  rowTitle,
  shownRows,
  stateLabel,
} from './rows';

function stateBadge(row: BatchRow): Content {
  if (lacksVerdict(row)) return badge(stateLabel(row), 'warn');
  return badge(stateLabel(row), row.state === 'evaluated' ? VERDICT_TONES[row.result.verdict] : 'neutral');
}

function card(row: BatchRow, batch: Batch): Content {
  const notes = rowNotes(row);
  return (
    notes.length > 0 &&
    html`<section class="card">
      <h3>${stateBadge(row)} ${rowTitle(row, batch)}</h3>
      ${notes.map((note) => html`<p>${note}</p>`)}
      ${row.state === 'evaluated' && actionButton(t('Open the report', '打开报告'), 'report', [String(batch.rows.indexOf(row))])}
    </section>`
  );
}

export function batchPage(batch: Batch): string {
  const [title, { header, rows }] = [batchTitle(batch), batchTable(batch)];
  const body = html`<h1>${title}</h1>
    <p>${batchSummary(batch)}</p>
    ${rows.length > 0 && table(header, rows)}
    ${shownRows(batch).map((row) => card(row, batch))}
    <p class="muted small">${batchCaution(batch)}</p>`;
  return page({ title, body });
}
