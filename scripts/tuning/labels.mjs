// Reads the corpus's labels. docs/accuracy.md describes the tables.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function readTable(corpus, name) {
  const lines = readFileSync(join(corpus, 'labels', name), 'utf8')
    .trimEnd()
    .split(/\r?\n/);
  const [header, ...rows] = lines.map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((key, index) => [key, cells[index]])));
}

const lacks = (column) => (row) =>
  row[column] === 'unclear' ? undefined : row.kind === 'workflow' && row[column] === 'absent';

const LABELS = {
  'vague-wording': ['vague.tsv', (row) => row.label === 'vague'],
  'missing-failure-modes': ['skills.tsv', lacks('failure')],
  'missing-blacklist': ['skills.tsv', lacks('blacklist')],
  'broken-path': ['paths.tsv', (row) => row.label === 'broken'],
  'unguarded-destructive-action': ['skills.tsv', (row) => row.risky === 'unguarded'],
};

export const LABELLED_RULES = Object.keys(LABELS);

/** The rows that are labelled for a rule, each with whether the rule is `expected` to report it. */
export function labelledRows(corpus, rule) {
  if (!LABELS[rule]) return [];
  const [table, isFault] = LABELS[rule];
  const rows = readTable(corpus, table).map((row) => ({ ...row, expected: isFault(row) }));
  return rows.filter(({ expected }) => expected !== undefined);
}

/** A row with no line is about the whole skill. */
export function reports({ line, endLine }, row) {
  return !row.line || (line <= Number(row.line) && Number(row.line) <= endLine);
}

export function share(rows, test) {
  const count = rows.filter(test).length;
  return `${rows.length > 0 ? (count / rows.length).toFixed(2) : '-'} (${count}/${rows.length})`;
}
