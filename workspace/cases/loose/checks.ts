import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import { excerpt } from '../../excerpt';
import { t } from '../../locale';
import type { Case, Check } from '../case';
import { describeCheck } from '../checks';
import { AFFIRMING_WORDS, CHINESE_NEGATION, NEGATING_PREFIXES, SHORT_ANSWERS } from './words';

/** A check that a wrong answer passes. */
export interface LooseCheck {
  check: Extract<Check, { value: string }>;
  /** Such an answer. Absent where any answer is one. */
  passes?: string;
  /** A pattern that asks for the same, and that such an answer fails. */
  pattern?: string;
}

type Looseness = Pick<Required<LooseCheck>, 'passes' | 'pattern'>;

/** A longer number is seldom part of another by chance, and one in a date, a version or a name counts nothing. */
const COUNT = String.raw`\d{1,2}(?:\.\d)?`;
const OPENS_WITH_COUNT = new RegExp(String.raw`^${COUNT}(?:$|%| \p{L}|\p{sc=Han})`, 'u');
const ENDS_WITH_COUNT = new RegExp(
  String.raw`(?:^|\p{L}"?[:=：] ?|[$€£¥]|\b(?:is|are|of|[Tt]otal|[Cc]ount) |\p{sc=Han} ?)${COUNT}$`,
  'u',
);

function partOfNumber(value: string): Looseness | undefined {
  const [opens, ends] = [OPENS_WITH_COUNT.test(value), ENDS_WITH_COUNT.test(value)];
  if (!opens && !ends) return undefined;
  const before = /^\d/.test(value) ? String.raw`(?<!\d|\d[.,])` : '';
  // 42.00 is still 42, and 42,000 is not.
  const after = /\d$/.test(value) ? String.raw`(?!\d|\.0*[1-9]|,\d{3})` : '';
  return { passes: opens ? `1${value}` : `${value}7`, pattern: before + escapeRegExp(value) + after };
}

function partOfOpposite(value: string, ignoreCase: boolean): Looseness | undefined {
  if (AFFIRMING_WORDS.includes(value)) return { passes: `不${value}`, pattern: `(?<!${CHINESE_NEGATION})${value}` };
  const word = value.toLowerCase();
  const prefix = Object.entries(NEGATING_PREFIXES).find(([, words]) => words.includes(word))?.[0];
  const opposite = prefix ? prefix + word : SHORT_ANSWERS.get(word);
  if (!opposite) return undefined;
  const spellings = [opposite, opposite.toUpperCase(), opposite.replace(/^./, (first) => first.toUpperCase())];
  const passes = ignoreCase ? opposite : spellings.find((each) => each.includes(value));
  return passes ? { passes, pattern: String.raw`(?<!\b(?:not|Not|NOT) )\b${value}\b` } : undefined;
}

/** A pattern with an empty branch, or with nothing that it must find, matches at the start of every text. */
function matchesAnything(source: string, flags = ''): boolean {
  try {
    return ['', 'x', '7 ?\n好'].every((text) => new RegExp(source, flags).test(text)) && !/\(\?<?!|\$/.test(source);
  } catch {
    // The case file's reader reports a pattern that is not valid.
    return false;
  }
}

function loosenessOf(check: Check, all: Check[]): LooseCheck[] {
  if (check.type === 'regex' && matchesAnything(check.value, check.flags)) return [{ check }];
  const isPlainPattern =
    (check.type === 'regex' || check.type === 'file-regex') && escapeRegExp(check.value) === check.value;
  if (check.type !== 'contains' && check.type !== 'file-contains' && !isPlainPattern) return [];
  const { value } = check;
  const ignoreCase = 'ignoreCase' in check ? check.ignoreCase : 'flags' in check && check.flags?.includes('i');
  const found = partOfNumber(value) ?? partOfOpposite(value, ignoreCase ?? false);
  // Another check that holds the same text shows that the author has thought of what surrounds it.
  const isGuarded = all.some((other) => 'value' in other && other.value !== value && other.value.includes(value));
  return found && !isGuarded ? [{ check, ...found }] : [];
}

export function looseChecks(checks: Check[]): LooseCheck[] {
  return checks.flatMap((check) => loosenessOf(check, checks));
}

/** The checks, with each loose one that can be made exact replaced by its pattern. */
export function tightened(checks: Check[]): Check[] {
  const loose = looseChecks(checks);
  return checks.map((check) => {
    const pattern = loose.find((each) => each.check === check)?.pattern;
    if (!pattern) return check;
    const { ignoreCase, ...rest } = { ignoreCase: false, ...check };
    return {
      ...rest,
      type: check.type.replace('contains', 'regex'),
      value: pattern,
      ...(ignoreCase && { flags: 'i' }),
    } as Check;
  });
}

export function looseMessage({ check, passes, pattern }: LooseCheck): string {
  const name = excerpt(describeCheck(check), 100);
  if (!passes) {
    return t(
      `${name} passes every answer, so it measures nothing. Make it ask for some text.`,
      `${name} 会让任何回答通过，因此测不出什么。请让它要求某些文本。`,
    );
  }
  const [wrong, exact] = [JSON.stringify(excerpt(passes, 100)), JSON.stringify(pattern)];
  return t(
    `${name} also passes ${wrong}, so a wrong answer can score. Use the regex ${exact}.`,
    `${name} 也会让 ${wrong} 通过，错误的回答可能得分。请改用正则表达式 ${exact}。`,
  );
}

/** A line for each loose check of some cases. */
export function looseWarnings(cases: Case[]): string[] {
  return cases.flatMap(({ id, checks }) =>
    looseChecks(checks).map((loose) => t(`Case ${id}: ${looseMessage(loose)}`, `用例 ${id}：${looseMessage(loose)}`)),
  );
}
