import { existsSync } from 'node:fs';
import { applyEdits, modify } from 'jsonc-parser';
import { valueOrThrow } from '../files/json-file';
import { readText } from '../files/text-file';
import { writeWhole } from '../files/write-file';
import { parseDataText } from './data-text';
import { isLoneCase, listPath } from './formats/json-shapes';

/** Adds entries to a JSON case file in whichever shape it has, keeping its comments. `empty` starts a new file. */
export function appendEntries(path: string, entries: object[], empty: object): void {
  const stored = existsSync(path) ? readText(path) : '';
  let text = stored.trim() === '' ? `${JSON.stringify(empty, null, 2)}\n` : stored;
  const { value } = valueOrThrow(parseDataText(path, text), path, text);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  if (isLoneCase(value)) text = ['[', text.trim(), ']', ''].join(eol);
  const list = isLoneCase(value) ? [] : (listPath(value) ?? ['evals']);
  const indent = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    eol,
    insertSpaces: !indent.includes('\t'),
    tabSize: indent.includes('\t') ? 4 : indent.length,
  };
  for (const entry of entries) text = applyEdits(text, modify(text, [...list, -1], entry, { formattingOptions }));
  writeWhole(path, text);
}
