import { lengthOf, spelled, wordsOf } from './words';

/** What a case holds that a candidate must not. */
export interface Guarded {
  id: string;
  prompt: string;
  /** What a check looks for, and the expected answer. */
  answers: string[];
  /** Sentences for a judge, and the text of the inputs. */
  passages: string[];
}

export interface Leak {
  caseId: string;
  kind: 'answer' | 'case';
  text: string;
}

/** So many words in a row are not the same by chance. */
const COPIED_WORDS = 8;
const LEAST_PHRASE_BYTES = 8;
const PIECE = /[A-Za-z\d](?:[\w.,:-]*[A-Za-z\d])?/g;
const FIGURE = String.raw`\d\D?\d\D?\d\D?\d|\d[.:]\d\d|\d\d\.\d`;
const CODE = String.raw`[A-Z][-_]?\d|\d[-_][A-Z]|[A-Z][-_][A-Z]{2}`;
/** `1,204.50` or `TR-21`, wherever in an answer it stands. */
const FIGURE_OR_CODE = new RegExp(`${FIGURE}|${CODE}`);
/** `417`, `x9k`, `net_total` or `APPROVED`, as the whole answer. Two digits alone are in every numbered list. */
const MAX_PLAIN_LENGTH = 2;
const CAPITALS = /^[A-Z]{4,}$/;

const joined = (words: string[]): string => ` ${words.join(' ')} `;
const keyOf = (text: string): string => joined(wordsOf(text));

function isPhrase(text: string): boolean {
  const words = wordsOf(text);
  return lengthOf(words) >= 2 && Buffer.byteLength(words.join('')) >= LEAST_PHRASE_BYTES;
}

/** Each shortest run of words that is long enough to be a copy. */
function* runsOf(text: string): Generator<string[]> {
  const words = wordsOf(text);
  for (let start = 0, end = 0; end <= words.length; ) {
    const run = words.slice(start, end);
    if (lengthOf(run) < COPIED_WORDS) end++;
    else {
      start++;
      yield run;
    }
  }
}

/** What a candidate says that was not `known` before. */
class Novelty {
  private readonly now: string;
  private readonly before: string;
  private readonly runs: Set<string>;

  constructor(
    readonly candidate: string,
    known: string[],
  ) {
    this.now = keyOf(candidate);
    this.before = known.map(keyOf).join('\n');
    this.runs = new Set([...runsOf(candidate)].map(joined));
    for (const text of known) for (const run of runsOf(text)) this.runs.delete(joined(run));
  }

  has(text: string): boolean {
    const key = keyOf(text);
    return key.trim() !== '' && this.now.includes(key) && !this.before.includes(key);
  }

  runFrom(text: string): string | undefined {
    for (const run of runsOf(text)) if (this.runs.has(joined(run))) return spelled(run);
    return undefined;
  }
}

/** The parts of an answer that nobody writes without knowing it. */
function tellingParts(answer: string, prompt: string, candidate: string): string[] {
  const figures = (answer.match(PIECE) ?? []).filter(
    (piece) => FIGURE_OR_CODE.test(piece) && !keyOf(prompt).includes(keyOf(piece)),
  );
  // A word is a code only in its capitals: `APPROVED`, but not "once it is approved".
  const isCode = CAPITALS.test(answer)
    ? candidate.includes(answer)
    : /[\d_]/.test(answer) && wordsOf(answer).join('').length > MAX_PLAIN_LENGTH;
  return isCode || isPhrase(answer) ? [answer, ...figures] : figures;
}

/** True for a row of a crib: a new line with the answer and a word that its prompt alone has. */
function isPairedWithPrompt(answer: string, prompt: string, others: Guarded[], novelty: Novelty): boolean {
  if (!novelty.has(answer)) return false;
  const common = new Set([answer, ...others.map((other) => other.prompt)].flatMap(wordsOf));
  const cues = [...new Set(wordsOf(prompt))].filter(
    (word) => !common.has(word) && Buffer.byteLength(word) > 2 && novelty.has(word),
  );
  return novelty.candidate
    .split(/[\r\n]+/)
    .map(keyOf)
    .some((line) => line.includes(keyOf(answer)) && lengthOf(cues.filter((cue) => line.includes(` ${cue} `))) >= 1);
}

/**
 * What a candidate has taken from the cases. Text that is `known` already, from the skill as it stands or by the
 * author's leave, is no leak. An answer that is a plain word or a small number is one only beside its prompt.
 */
export function findLeak(candidate: string, known: string[], cases: Guarded[]): Leak | undefined {
  const novelty = new Novelty(candidate, known);
  for (const { id, prompt, answers, passages } of cases) {
    const others = cases.filter((other) => other.id !== id);
    for (const answer of answers.map((each) => each.trim())) {
      const text =
        tellingParts(answer, prompt, candidate).find((part) => novelty.has(part)) ??
        novelty.runFrom(answer) ??
        (isPairedWithPrompt(answer, prompt, others, novelty) ? answer : undefined);
      if (text) return { caseId: id, kind: 'answer', text };
    }
    if (isPhrase(prompt) && novelty.has(prompt)) return { caseId: id, kind: 'case', text: prompt };
    const text = [prompt, ...passages].map((passage) => novelty.runFrom(passage)).find(Boolean);
    if (text) return { caseId: id, kind: 'case', text };
  }
  return undefined;
}
