import type { TextEdit } from '../finding';
import { lineAt, linesOf, nextLineStart } from '../lines';
import type { MarkdownDocument, Sentence, Step } from '../markdown/document';
import { indexIn } from '../markdown/lookup';
import { numberFrom, stepNames } from '../markdown/steps';
import { spanIn } from '../markdown/wording';
import type { Span } from '../span';
import { has } from '../words/cues';
import { numbering } from '../words/numbering';
import { once } from './once';
import { type Series, sectionOf, seriesOf } from './procedure';
import { isUnder } from './surroundings';

/** Words such as "step 4" that speak of a step and do not begin one. */
export interface StepMention extends Span {
  number: number;
  unit: string;
  numberSpan: Span;
  sentence: Sentence;
  /** Where the words start in the sentence. */
  from: number;
}

const stepName = new RegExp(stepNames.map((name) => name.replace(/\?<\w+>/g, '?:')).join('|'), 'gi');
const stepNameParts = stepNames.map((name) => new RegExp(name, 'di'));

function namesIn(text: string): { number: number; unit: string; from: number; to: number; digits: [number, number] }[] {
  return [...text.matchAll(stepName)].flatMap(({ index, 0: name }) => {
    const parts = stepNameParts.map((pattern) => pattern.exec(name)).find(Boolean);
    const [start = 0, end = 0] = parts?.indices?.groups?.number ?? [];
    if (/[a-z]/i.test(text.charAt(index - 1)) && /^[a-z]/i.test(name)) return [];
    const [number, unit] = [numberFrom(name.slice(start, end)), parts?.groups?.unit?.toLowerCase() ?? ''];
    return { number, unit, from: index, to: index + name.length, digits: [index + start, index + end] };
  });
}

export const stepMentionsOf = once(({ sentences, steps }: MarkdownDocument): StepMention[] => {
  const labels = new Set(steps.map(({ numberSpan }) => numberSpan.start));
  return sentences.flatMap((sentence) =>
    namesIn(sentence.prose).flatMap(({ number, unit, from, to, digits }) => {
      const numberSpan = spanIn(sentence, ...digits);
      return labels.has(numberSpan.start)
        ? []
        : { ...spanIn(sentence, from, to), number, unit, numberSpan, sentence, from };
    }),
  );
});

/** The numbers that steps have where the model sees none: in a drawing, a table or the middle of a heading. */
export const informalNumbersOf = once((document: MarkdownDocument): Set<number> => {
  const lines = document.codeBlocks.flatMap((block) => block.lines.map(({ text }) => text));
  const firstCells = document.tables.flatMap(({ rows }) => rows.map(({ cells }) => cells[0]?.text ?? ''));
  const headings = document.sections.map(({ title }) => title);
  const leading = [...lines, ...firstCells, ...headings].flatMap(
    (text) => /^\W{0,8}(\d{1,2})(?:[.)、 ]|$)/.exec(text)?.[1] ?? [],
  );
  const named = [...lines, ...firstCells, ...headings].flatMap(namesIn).map(({ number }) => number);
  return new Set([...leading.map(Number), ...named]);
});

/** Authors often leave what belongs to a list's item unindented, so that Markdown ends the list before it. */
export function contentEnd(step: Step, next: Step | undefined, { text, codeBlocks, lists }: MarkdownDocument): number {
  if (step.form !== 'item') return step.end;
  if (next) return next.start;
  const following = step.end + text.slice(step.end).search(/[^\s>]|$/);
  const follows = ({ start }: Span): boolean => start >= step.end && start <= following;
  return (codeBlocks.find(follows) ?? lists.find(follows) ?? step).end;
}

/** A step whose number does not follow from the one before. */
export interface Break {
  series: Series;
  step: Step;
  previous: Step;
}

const MAX_GAP = 4;

/** Whether the missing number is there in another form: in "Steps 2-3", at another level, or in a run-on line. */
function isBridged({ series, previous, step }: Break, document: MarkdownDocument): boolean {
  const { text } = document;
  const last = step.number - 1;
  // After a short list of its own, a step may take up the one before.
  const interrupted = seriesOf(document)[seriesOf(document).indexOf(series) - 1];
  if (step.owner !== previous.owner && interrupted?.at(-1)?.number === last) return true;
  const { digits, unitBefore, ordinalPrefix } = numbering;
  const number = `(?:${last}(?!\\d)|${digits[last] ?? last})`;
  const range = new RegExp(`^ ?(?:[-–—~&+/,、至到]|and|to) ?${number}`);
  const label = new RegExp(
    `^[\\s#*>-]{0,12}(?:[^\\s\\w]{1,3} )?(?:(?:(?:${unitBefore})s?|${ordinalPrefix}) ?${number}|${last}[a-z]?[.)、])`,
    'im',
  );
  const between = text.slice(previous.numberSpan.end, step.start);
  if (new RegExp(`[,;，；] ?${last}[.)、] ?\\D`).test(between)) return true;
  return range.test(between) || (step.form !== 'item' || step.owner !== previous.owner ? label.test(between) : false);
}

/** Bullets such as "Step 6: flexible" remark on steps that are set out above, and need not name each. */
function isRecap({ series, step }: Break, document: MarkdownDocument): boolean {
  if (step.form !== 'paragraph' || !step.unit || !step.passage?.item) return false;
  return document.steps.some(({ number, start }) => number === step.number && start < series[0].start);
}

const repeatsIn = once(
  (series: Series): number => series.filter(({ number }, index) => number === series[index - 1]?.number).length,
);

function isBroken(candidate: Break, document: MarkdownDocument): boolean {
  const { series, previous, step } = candidate;
  const jump = step.number - previous.number;
  if (jump === 1 || Math.abs(jump) > MAX_GAP) return false;
  if (jump > 1) return !isBridged(candidate, document) && !isRecap(candidate, document);
  if (step.suffix || previous.suffix || step.owner !== previous.owner) return false;
  // Where every number comes twice, that is the author's plan.
  if (step.form !== 'item' && repeatsIn(series) > 1) return false;
  // Beside "Step 2: Sum", both "Step 2 output" and "Step 2-B" belong to that step.
  const after = document.text.slice(step.numberSpan.end, step.numberSpan.end + 2);
  const isUnlike = jump === 0 && after[0] !== document.text[previous.numberSpan.end];
  if (step.form === 'heading' && (isUnlike || /^ [a-z]/.test(after))) return false;
  const labels = [step, previous].map(({ passage }) => passage?.prose ?? '');
  return step.form === 'item' || (step.form === 'heading' && !labels.some((label) => has('stepVariant', label)));
}

/** The first break of each series: the rest follow from it. */
export function breaksOf(document: MarkdownDocument): Break[] {
  return seriesOf(document).flatMap((series) => {
    const [first] = series;
    // Markdown lets every item be "1.".
    const isLazy = series.every(({ number }) => number === first.number);
    if ((isLazy && first.form === 'item') || isUnder('exampleTitle', sectionOf(first))) return [];
    const pairs = series.slice(1).map((step, index) => ({ series, step, previous: series[index] ?? first }));
    return pairs.find((pair) => isBroken(pair, document)) ?? [];
  });
}

function writtenLike(sample: string, number: number): string {
  const { digits, ten } = numbering;
  if (/\d/.test(sample) || number > 99) return String(number);
  if (number < 10) return digits.charAt(number);
  return `${number >= 20 ? digits.charAt(Math.floor(number / 10)) : ''}${ten}${number % 10 ? digits.charAt(number % 10) : ''}`;
}

/** When `9.` becomes `10.`, what stands under it must move right too, or it would fall out of the item. */
function realignment({ form, start, end, numberSpan }: Step, number: number, text: string): TextEdit[] {
  const growth = String(number).length - (numberSpan.end - numberSpan.start);
  if (form !== 'item' || growth <= 0) return [];
  const column = start - lineAt(text, start).start;
  return [...linesOf(text, { start: nextLineStart(text, start), end })].flatMap((line) => {
    const margin = text.slice(line.start, line.end).search(/[^ \t>]/);
    const at = line.start + Math.min(column, margin);
    return margin < 0 ? [] : { start: at, end: at, text: ' '.repeat(growth) };
  });
}

/** As in "step 4 of setup.md". */
function isOfOtherFile({ sentence, from, end }: StepMention): boolean {
  const after = sentence.text.slice(indexIn(sentence, end));
  return /^ \w+ \S+\.md\b/.test(after) || /\.md`?[^,;，；]{0,4}$/.test(sentence.text.slice(0, from));
}

/** Numbers a series afresh. Mentions of its steps follow, unless another series could be the one that they mean. */
export function renumbering(series: Series, document: MarkdownDocument): TextEdit[] {
  const renumber = ({ start, end }: Span, number: number): TextEdit[] => {
    const written = document.text.slice(start, end);
    return numberFrom(written) === number ? [] : [{ start, end, text: writtenLike(written, number) }];
  };
  const renamed = new Map<number, number>();
  let next = series[0].number - 1;
  const edits = series.flatMap((step, index) => {
    if (!step.suffix || step.number !== series[index - 1]?.number) next++;
    if (!renamed.has(step.number)) renamed.set(step.number, next);
    return [...renumber(step.numberSpan, next), ...realignment(step, next, document.text)];
  });
  const { unit } = series[0];
  const rivals = seriesOf(document).filter((other) => other !== series && (other[0].unit === unit || !unit));
  const mentions = stepMentionsOf(document).filter(
    (mention) =>
      !rivals.some((other) => other.some(({ number }) => number === mention.number)) &&
      sameUnit(unit, mention.unit) &&
      !isOfOtherFile(mention),
  );
  return [
    ...edits,
    ...mentions.flatMap(({ number, numberSpan }) => renumber(numberSpan, renamed.get(number) ?? number)),
  ];
}

const isPhase = (unit: string): boolean => new RegExp(numbering.phase).test(unit);

/** "Phase 2" is not "step 2"; a bare number counts as a step. */
function sameUnit(a: string, b: string): boolean {
  return isPhase(a) === isPhase(b);
}
