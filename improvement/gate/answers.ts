import { isPhrase, keyOf, wordsOf } from './words';

/** The parts of a case that a candidate must not contain. */
export interface CaseTexts {
  id: string;
  prompt: string;
  /** The texts that the case's checks search for. */
  answers: string[];
  /** The expected answer, in the author's prose. */
  expected?: string;
  /** Sentences for a judge, and the text of the inputs. */
  passages: string[];
}

/** What gives a case's answer away. */
export interface Giveaways {
  /** Texts that nobody would write without knowing the answer. */
  telling: string[];
  /** Words and small numbers that this case alone expects, and that may be written by chance. */
  plain: string[];
}

const PIECE = /[A-Za-z\d](?:[\w.,:-]*[A-Za-z\d])?/g;
const FIGURE = String.raw`\d\D?\d\D?\d\D?\d|\d[.:]\d\d|\d\d\.\d`;
const CODE = String.raw`[A-Z][-_]?\d|\d[-_][A-Z]`;
/** Matches a figure or a code, such as `1,204.50` or `TR-21`, anywhere in an answer. */
const FIGURE_OR_CODE = new RegExp(`${FIGURE}|${CODE}`);
const STANDARD = /\b(?:ISO|RFC|UTF|SHA)[- ]?\d+/gi;
const YEAR = /^(?:19|20)\d\d$/;
/** Numbers such as `7`, `Q1` and `1,000` are common in honest rules, so they do not count as leaks. */
const COMMONPLACE = /^(?:.{0,2}|10+)$/;
const CAPITALS = /^[A-Z]{4,}$/;

const isCommonplace = (text: string): boolean => COMMONPLACE.test(wordsOf(text).join(''));

function figuresIn(answer: string, prompt: string): string[] {
  return (answer.replace(STANDARD, '').match(PIECE) ?? []).filter(
    (piece) =>
      FIGURE_OR_CODE.test(piece) && !isCommonplace(piece) && !YEAR.test(piece) && !keyOf(prompt).includes(keyOf(piece)),
  );
}

/** Whether a whole answer is distinctive, as `417`, `x9k`, `net_total`, `APPROVED` or a phrase is. */
function isDistinctive(answer: string, candidate: string): boolean {
  // A word counts as a code only in capitals: `APPROVED`, but not "once it is approved".
  if (CAPITALS.test(answer)) return candidate.includes(answer);
  return isPhrase(answer) || (/[\d_]/.test(answer) && !isCommonplace(answer));
}

export function answersOf({ answers, expected }: CaseTexts): string[] {
  return [...answers, expected ?? ''].map((answer) => answer.trim()).filter(Boolean);
}

/** Finds what would give a case's answer away. `others` are the cases with a different prompt. */
export function giveawaysOf(own: CaseTexts, others: CaseTexts[], candidate: string): Giveaways {
  const elsewhere = others.map((other) => answersOf(other).map(keyOf).join('\n'));
  const sharing = (text: string): number => elsewhere.filter((answers) => answers.includes(keyOf(text))).length;
  const answers = answersOf(own);
  const figures = answers.flatMap((answer) => figuresIn(answer, own.prompt));
  // A heading or a rate that most cases expect is the rule under test, not a leak, provided that some other answer remains.
  const hasOwnAnswer = [...own.answers, ...figures].some((text) => sharing(text) === 0);
  const isRule = (text: string): boolean => hasOwnAnswer && sharing(text) >= Math.max(1, others.length / 2);
  const whole = answers.filter((answer) => isDistinctive(answer, candidate));
  return {
    telling: [...whole, ...figures].filter((text) => !isRule(text)),
    plain: answers.filter((answer) => !whole.includes(answer) && sharing(answer) === 0),
  };
}
