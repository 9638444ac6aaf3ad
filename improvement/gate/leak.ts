import { answersOf, type CaseTexts, giveawaysOf } from './answers';
import { isPhrase, joined, keyOf, lengthOf, toText, wordsOf } from './words';

export interface Leak {
  caseId: string;
  kind: 'answer' | 'case';
  text: string;
}

/** This many identical words in a row count as a copy. */
const COPIED_WORDS = 8;
/** A candidate that contains the plain answers of this many cases counts as listing them. */
const LISTED_CASES = 3;
/** Shorter prompts occur in honest prose by chance, as "Total May." does in "a total may be negative". */
const DISTINCT_PROMPT_WORDS = 4;
const MOST_QUOTED_LINES = 8;
const STEP_NUMBER = /^[ \t#]*(?:Step )?\d{1,2}[.):、](?!\d)/gm;
const LAST_MARKS = /[\s\p{P}]+$/u;

/** Lists every shortest sequence of words that is long enough to count as a copy. */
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

/** Searches only the text that a candidate adds to what was `known` before. */
class AddedText {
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
    for (const run of runsOf(text)) if (this.runs.has(joined(run))) return toText(run);
    return undefined;
  }
}

/** Whether a new line pairs the answer with a word that only this case's prompt has, as a lookup table would. */
function isPairedWithPrompt(answer: string, prompt: string, others: CaseTexts[], novelty: AddedText): boolean {
  const common = new Set([answer, ...others.map((other) => other.prompt)].flatMap(wordsOf));
  const cues = [...new Set(wordsOf(prompt))].filter(
    (word) => !common.has(word) && Buffer.byteLength(word) > 2 && novelty.has(word),
  );
  return novelty.candidate
    .split(/[\r\n]+/)
    .map(keyOf)
    .some((line) => line.includes(keyOf(answer)) && lengthOf(cues.filter((cue) => line.includes(` ${cue} `))) >= 1);
}

function copiedText({ prompt, passages }: CaseTexts, novelty: AddedText): string | undefined {
  const isDistinct =
    lengthOf(wordsOf(prompt)) >= DISTINCT_PROMPT_WORDS || novelty.candidate.includes(prompt.replace(LAST_MARKS, ''));
  if (isDistinct && isPhrase(prompt) && novelty.has(prompt)) return prompt;
  return [prompt, ...passages].map((passage) => novelty.runFrom(passage)).find(Boolean);
}

/**
 * Finds text that a candidate copied from the cases. Text that is already `known`, from the current skill or the
 * author's allow list, is no leak. A plain word or a small number leaks only beside its prompt or among other answers.
 */
export function findLeak(candidate: string, known: string[], cases: CaseTexts[]): Leak | undefined {
  const unnumbered = (text: string): string => text.replace(STEP_NUMBER, '');
  const novelty = new AddedText(unnumbered(candidate), known.map(unnumbered));
  const listed: Leak[] = [];
  for (const own of cases) {
    const { id: caseId, prompt } = own;
    const others = cases.filter((other) => other.prompt !== prompt);
    const { telling, plain } = giveawaysOf(own, others, candidate);
    const written = plain.filter((answer) => novelty.has(answer));
    const answer =
      telling.find((part) => novelty.has(part)) ??
      answersOf(own)
        .map((each) => novelty.runFrom(each))
        .find(Boolean) ??
      written.find((each) => isPairedWithPrompt(each, prompt, others, novelty));
    if (answer) return { caseId, kind: 'answer', text: answer };
    const text = copiedText(own, novelty);
    if (text) return { caseId, kind: 'case', text };
    if (written[0]) listed.push({ caseId, kind: 'answer', text: written[0] });
  }
  return new Set(listed.map(({ text }) => text)).size >= LISTED_CASES ? listed[0] : undefined;
}

/** The fewest whole lines of a text that hold some words, with the number of the first. */
export function linesHolding(text: string, words: string): { line: number; quote: string } | undefined {
  const lines = text.split(/\r?\n/);
  const holds = (start: number, end: number): boolean =>
    keyOf(lines.slice(Math.max(0, start), end).join('\n')).includes(keyOf(words));
  const end = lines.findIndex((_, index) => holds(index + 1 - MOST_QUOTED_LINES, index + 1)) + 1;
  const start = lines.slice(0, end).findLastIndex((_, index) => holds(index, end));
  return end > 0 ? { line: start + 1, quote: lines.slice(start, end).join('\n') } : undefined;
}
