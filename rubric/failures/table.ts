import type { Fix, TextEdit } from '../finding';
import { blank } from '../instructions/blanks';
import { remedyColumnOf } from '../instructions/failures/entries';
import { asCode, sectionEdit, templateEdit } from '../instructions/insertion';
import { mainProcedure } from '../instructions/procedure';
import { isShown, isUnder } from '../instructions/surroundings';
import { type Translate, translator } from '../language';
import { lineAt } from '../lines';
import type { Table } from '../markdown/document';
import { fallibleStepsOf, ownCommandSteps, type StepFailure } from '../model/step-failures';
import type { ParsedSkill } from '../parsed-skill';
import type { RuleContext } from '../rule';
import { has } from '../words/cues';

/** Plain text, in which only code spans keep their meaning. A part that is absent becomes a blank. */
export interface FailureRow {
  symptom?: string;
  remedy?: string;
  /** Where there is a symptom, it is to stop and tell the user. */
  fallback?: string;
}

const MAX_LESSONS = 5;
const MAX_ROWS_OF_A_STEP = 6;

/** Words as one table cell: on one line, with nothing that ends the cell, hides text or loads an image. */
function asCell(text: string): string {
  const pieces = text
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(`[^`]+`)/);
  const escaped = pieces.map((piece, index) => (index % 2 ? piece : piece.replace(/[\\<[`]/g, '\\$&')));
  return escaped.join('').replaceAll('|', '\\|');
}

function cellsOf({ symptom, remedy, fallback }: FailureRow, { language }: ParsedSkill): [string, string, string] {
  const write = translator(language);
  const cell = (text: string | undefined, hint: string): string => (text ? asCell(text) : blank(hint, language));
  return [
    cell(symptom, write('what can go wrong', '可能出什么错')),
    cell(remedy, write('what to try first', '先怎么处理')),
    cell(
      fallback ?? (symptom && write('Stop and tell the user.', '停止并告知用户。')),
      write('what to do if that fails too', '仍然失败时怎么办'),
    ),
  ];
}

export function isFailureTable({ header, section }: Table): boolean {
  if (header.length < 2 || isUnder('banTitle', section) || isUnder('exampleTitle', section)) return false;
  const hasRemedy = header.slice(1).some(({ prose }) => has('remedyColumn', prose));
  return hasRemedy && (isUnder('failureTitle', section) || has('symptomColumn', header[0]?.prose ?? ''));
}

const asLine = (cells: string[]): string => `| ${cells.join(' | ')} |`;

function appended(table: Table, rows: FailureRow[], parsed: ParsedSkill): TextEdit {
  const { text } = parsed.document;
  const margin = text.slice(lineAt(text, table.start).start, table.start).replace(/[^>\s]/g, ' ');
  const column = remedyColumnOf(table.header);
  const lines = rows.map((row) => {
    const [symptom, remedy, fallback] = cellsOf(row, parsed);
    const cells = table.header.map(({ prose }, index) =>
      index > column && has('remedyColumn', prose) ? fallback : '',
    );
    return parsed.eol + margin + asLine(cells.with(0, symptom).with(column, remedy));
  });
  const { end } = lineAt(text, text.slice(0, table.end).trimEnd().length - 1);
  return templateEdit({ start: end, end }, lines.join(''));
}

/** Adds rows to the skill's failure table, in that table's own columns, or starts a table after the procedure. */
export function addFailureRows(parsed: ParsedSkill, rows: FailureRow[]): TextEdit {
  const { document, language } = parsed;
  const table = document.tables.findLast(isFailureTable);
  if (table) return appended(table, rows, parsed);
  const write = translator(language);
  const header = write('Symptom|First remedy|Fallback', '症状|首选处理|兜底方案').split('|');
  const lines = [header, ['---', '---', '---'], ...rows.map((row) => cellsOf(row, parsed))].map(asLine);
  const after = mainProcedure(document)?.end ?? document.text.length;
  return sectionEdit({ title: write('If something fails', '失败处理'), lines, kind: 'failureTitle', after }, parsed);
}

/** As in "`total.py` exits with 3, "column amount is missing"". */
export function symptomOf(name: string, { code, message }: StepFailure, say: Translate): string {
  const exit =
    code === undefined
      ? say(`${asCode(name)} exits with an error`, `${asCode(name)} 报错退出`)
      : say(`${asCode(name)} exits with ${code}`, `${asCode(name)} 退出码为 ${code}`);
  const words = message?.replaceAll('`', "'");
  return words ? say(`${exit}, "${words}"`, `${exit}，提示“${words}”`) : exit;
}

export function rowsFor(name: string, failures: StepFailure[], { language }: ParsedSkill): FailureRow[] {
  const known = failures.length > 0 ? failures.slice(0, MAX_ROWS_OF_A_STEP) : [{}];
  return known.map((failure) => ({ symptom: symptomOf(name, failure, translator(language)) }));
}

/** A row for each known failure of the skill's scripts and programs, after those that lessons can fill. */
export function failureTemplate(context: RuleContext): Fix {
  const commands = ownCommandSteps(context).flatMap(({ line }) => (isShown(line.place) ? [] : line.text.trim()));
  const lessons = context.knownFailures([...new Set(commands)]).slice(0, MAX_LESSONS);
  const own = fallibleStepsOf(context).flatMap(({ name, failures }) => rowsFor(name, failures, context));
  const edits = [addFailureRows(context, [...lessons, ...(own.length > 0 ? own : [{}])])];
  return { title: context.t('Insert a failure-mode template', '插入失败处理模板'), safe: false, edits };
}
