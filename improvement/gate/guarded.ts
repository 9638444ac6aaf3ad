import { statSync } from 'node:fs';
import { assertionText, type Case, type CaseFile, type Check } from '../../workspace/cases/case';
import { readText } from '../../workspace/text-file';
import type { Guarded } from './answers';

/** A larger input is data to work on, and reading it for each candidate would be slow. */
const MAX_INPUT_BYTES = 256 * 1024;
const TABLE = /\.[ct]sv$/i;
const SPACING = /\\s[*+?]?|\\b|^\^|\$$/g;
const ESCAPED_MARK = /\\([^A-Za-z\d])/g;
const SYNTAX = /\\[A-Za-z\d]|(?<!\\)[[\]()*+?{}]/;

/** The plain texts that a pattern stands for, if it is no more than that: `\b1,?204\.50\b`, `TR-21|OF-48`. */
function literalsOf(pattern: string): string[] {
  return pattern
    .replace(SPACING, ' ')
    .replace(/(?<=,)\?/g, '')
    .replace(/^\s*\((?:\?:)?([^()]*)\)\s*$/, '$1')
    .split(/(?<!\\)\|/)
    .filter((choice) => !SYNTAX.test(choice))
    .map((choice) => choice.replace(ESCAPED_MARK, '$1').trim());
}

function soughtBy(check: Check): string[] {
  if (check.type === 'contains') return [check.value];
  return check.type === 'regex' ? literalsOf(check.value) : [];
}

function inputText(file: CaseFile): string {
  if ('content' in file) return file.content;
  const text = statSync(file.source).size > MAX_INPUT_BYTES ? '' : readText(file.source);
  return text.includes('\0') ? '' : text;
}

/** Without a table's first row: to name the columns is to describe the format. */
function dataOf(file: CaseFile): string {
  const text = inputText(file);
  return TABLE.test(file.target) ? text.replace(/^.*/, '') : text;
}

export function guardedCase({ id, prompt, expected, checks, assertions, files }: Case): Guarded {
  return {
    id,
    prompt,
    answers: checks.flatMap(soughtBy),
    expected,
    passages: [...assertions.map(assertionText), ...files.map(dataOf)],
  };
}
