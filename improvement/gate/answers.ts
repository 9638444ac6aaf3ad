import { isPhrase, keyOf, wordsOf } from './words';

/** What a case holds that a candidate must not. */
export interface Guarded {
  id: string;
  prompt: string;
  /** What its checks look for. */
  answers: string[];
  /** The expected answer, in the author's prose. */
  expected?: string;
  /** Sentences for a judge, and the text of the inputs. */
  passages: string[];
}

/** What gives a case's answer away. */
export interface Giveaways {
  /** Nobody writes these without knowing the answer. */
  telling: string[];
  /** Words and small numbers that this case alone expects, and that may be written by chance. */
  plain: string[];
}

const PIECE = /[A-Za-z\d](?:[\w.,:-]*[A-Za-z\d])?/g;
const FIGURE = String.raw`\d\D?\d\D?\d\D?\d|\d[.:]\d\d|\d\d\.\d`;
const CODE = String.raw`[A-Z][-_]?\d|\d[-_][A-Z]`;
/** `1,204.50` or `TR-21`, wherever in an answer it stands. */
const FIGURE_OR_CODE = new RegExp(`${FIGURE}|${CODE}`);
const STANDARD = /\b(?:ISO|RFC|UTF|SHA)[- ]?\d+/gi;
const YEAR = /^(?:19|20)\d\d$/;
/** `7`, `Q1` and `1,000` are in many an honest rule. */
const COMMONPLACE = /^(?:.{0,2}|10+)$/;
const CAPITALS = /^[A-Z]{4,}$/;

const isCommonplace = (text: string): boolean => COMMONPLACE.test(wordsOf(text).join(''));

function figuresIn(answer: string, prompt: string): string[] {
  return (answer.replace(STANDARD, '').match(PIECE) ?? []).filter(
    (piece) =>
      FIGURE_OR_CODE.test(piece) && !isCommonplace(piece) && !YEAR.test(piece) && !keyOf(prompt).includes(keyOf(piece)),
  );
}

/** `417`, `x9k`, `net_total`, `APPROVED` or a phrase, as the whole answer. */
function isTelling(answer: string, candidate: string): boolean {
  // A word is a code only in its capitals: `APPROVED`, but not "once it is approved".
  if (CAPITALS.test(answer)) return candidate.includes(answer);
  return isPhrase(answer) || (/[\d_]/.test(answer) && !isCommonplace(answer));
}

export function answersOf({ answers, expected }: Guarded): string[] {
  return [...answers, expected ?? ''].map((answer) => answer.trim()).filter(Boolean);
}

/** `others` are the cases that ask something else. */
export function giveawaysOf(own: Guarded, others: Guarded[], candidate: string): Giveaways {
  const elsewhere = others.map((other) => answersOf(other).map(keyOf).join('\n'));
  const sharing = (text: string): number => elsewhere.filter((answers) => answers.includes(keyOf(text))).length;
  const answers = answersOf(own);
  const figures = answers.flatMap((answer) => figuresIn(answer, own.prompt));
  // A heading or a rate that most cases expect is the rule under test, so long as there is still an answer to work out.
  const hasOwnAnswer = [...own.answers, ...figures].some((text) => sharing(text) === 0);
  const isRule = (text: string): boolean => hasOwnAnswer && sharing(text) >= Math.max(1, others.length / 2);
  const whole = answers.filter((answer) => isTelling(answer, candidate));
  return {
    telling: [...whole, ...figures].filter((text) => !isRule(text)),
    plain: answers.filter((answer) => !whole.includes(answer) && sharing(answer) === 0),
  };
}
