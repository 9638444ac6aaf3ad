import { statSync } from 'node:fs';
import { assertionText, type Case, type CaseFile, type Check } from '../../workspace/cases/case';
import { readText } from '../../workspace/files/text-file';
import type { CaseTexts } from './answers';

/** Larger inputs are skipped, because they are data to process and reading them for each candidate would be slow. */
const MAX_INPUT_BYTES = 256 * 1024;
const TABLE = /\.[ct]sv$/i;
const SPACING = /\\s[*+?]?|\\b|^\^|\$$/g;
const ESCAPED_MARK = /\\([^A-Za-z\d])/g;
const SYNTAX = /\\[A-Za-z\d]|(?<!\\)[[\]()*+?{}]/;

/** Expands a pattern that only spells out literal texts, such as `\b1,?204\.50\b` or `TR-21|OF-48`. */
function literalsOf(pattern: string): string[] {
  return pattern
    .replace(SPACING, ' ')
    .replace(/(?<=,)\?/g, '')
    .replace(/^\s*\((?:\?:)?([^()]*)\)\s*$/, '$1')
    .split(/(?<!\\)\|/)
    .filter((choice) => !SYNTAX.test(choice))
    .map((choice) => choice.replace(ESCAPED_MARK, '$1').trim());
}

function textsSoughtBy(check: Check): string[] {
  if (check.type === 'contains' || check.type === 'file-contains') return [check.value];
  return check.type === 'regex' || check.type === 'file-regex' ? literalsOf(check.value) : [];
}

function inputText(file: CaseFile): string {
  if ('content' in file) return file.content;
  const text = statSync(file.source).size > MAX_INPUT_BYTES ? '' : readText(file.source);
  return text.includes('\0') ? '' : text;
}

/** Drops a table's first row, because naming the columns only describes the format. */
function dataOf(file: CaseFile): string {
  const text = inputText(file);
  return TABLE.test(file.target) ? text.replace(/^.*/, '') : text;
}

export function caseTextsOf({ id, prompt, expected, checks, assertions, files }: Case): CaseTexts {
  return {
    id,
    prompt,
    answers: checks.flatMap(textsSoughtBy),
    expected,
    passages: [...assertions.map(assertionText), ...files.map(dataOf)],
  };
}
