import { type Exception, isExcepted } from '../exceptions';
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
import { proceduresOf, type Series, sectionOf, seriesOf } from './procedure';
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

const stepRange = new RegExp(
  `(?:(${numbering.unitBefore})s?|${numbering.ordinalPrefix}) ?(\\d{1,2}) ?(?:${numbering.range}) ?(\\d{1,2})(?![\\d.]\\d)(?: ?(${numbering.unitAfter}))?`,
  'dgi',
);

/** "Steps 2-7" names both of its ends. */
function rangeEndsIn(text: string): ReturnType<typeof namesIn> {
  return [...text.matchAll(stepRange)].flatMap((match) => {
    const unit = (match[1] ?? match[4])?.toLowerCase();
    const [from, to] = [match.index, match.index + match[0].length];
    return unit
      ? [2, 3].map((group) => ({
          number: Number(match[group]),
          unit,
          from,
          to,
          digits: match.indices?.[group] ?? [from, to],
        }))
      : [];
  });
}

const anyUnit = new RegExp(`${numbering.unitBefore}|${numbering.unitAfter}`, 'i');

/** Few texts name a unit at all, which is quick to tell. */
function namesAndRangesIn(text: string): ReturnType<typeof namesIn> {
  if (!anyUnit.test(text)) return [];
  const ends = rangeEndsIn(text);
  return [...ends, ...namesIn(text).filter(({ from }) => !ends.some((end) => end.from === from))];
}

export const stepMentionsOf = once(({ sentences, steps }: MarkdownDocument): StepMention[] => {
  const labels = new Set(steps.map(({ numberSpan }) => numberSpan.start));
  return sentences.flatMap((sentence) =>
    namesAndRangesIn(sentence.prose).flatMap(({ number, unit, from, to, digits }) => {
      const numberSpan = spanIn(sentence, ...digits);
      return labels.has(numberSpan.start)
        ? []
        : { number, unit, numberSpan, sentence, from, ...spanIn(sentence, from, to) };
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
  const named = [...lines, ...firstCells, ...headings].flatMap(namesAndRangesIn).map(({ number }) => number);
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
  document: MarkdownDocument;
}

const MAX_GAP = 4;

const isGap = ({ step, previous }: Break): boolean => step.number > previous.number;
const textBetween = ({ previous, step, document }: Break): string =>
  document.text.slice(previous.numberSpan.end, step.start);
const skippedNumber = ({ step: { number } }: Break): string =>
  `(?:${number - 1}(?!\\d)|${numbering.digits[number - 1] ?? number - 1})`;

/** Where a number that does not follow from the one before is what the author meant. */
export const breakExceptions: Exception<Break>[] = [
  {
    name: 'numbers that are values',
    example: '200. OK\n404. Not found',
    test: ({ step, previous }) => Math.abs(step.number - previous.number) > MAX_GAP,
  },
  {
    name: 'a range of steps',
    example: '## Step 1\n\n## Step 2-3: Sum\n\n## Step 4',
    test: (gap) =>
      isGap(gap) &&
      new RegExp(
        `(?:^|\\n[#* ]{0,8}(?:(?:${numbering.unitBefore})s? ?)?\\d{1,2}) ?(?:${numbering.range}|[&+/,、]|and) ?${skippedNumber(gap)}`,
        'i',
      ).test(textBetween(gap)),
  },
  {
    name: 'several steps on one line',
    example: '1. Read 2. Sum\n3. Print',
    test: (gap) => {
      const { ordinalPrefix, digits, range, unitAfter } = numbering;
      const inWords = `\\n[#* ]{0,8}${ordinalPrefix} ?[\\d${digits}] ?(?:${range}|、) ?[\\d${digits}] ?(?:${unitAfter})`;
      return isGap(gap) && new RegExp(`\\S ${gap.step.number - 1}[.)] \\S|${inWords}`).test(textBetween(gap));
    },
  },
  {
    name: 'the step has another form',
    example: '## Step 1\n\n### Step 2\n\n## Step 3',
    test: (gap) => {
      const { step, previous } = gap;
      const named = `(?:(?:${numbering.unitBefore})s?|${numbering.ordinalPrefix}) ?${skippedNumber(gap)}`;
      const label = new RegExp(`^[\\s#*>-]{0,12}(?:[^\\s\\w]{1,3} )?(?:${named}|${step.number - 1}[a-z]?[.)、])`, 'im');
      return isGap(gap) && (step.form !== 'item' || step.owner !== previous.owner) && label.test(textBetween(gap));
    },
  },
  {
    name: 'remarks on earlier steps',
    example: '1. Read\n2. Sum\n3. Check\n\nHow strict to be:\n\n- Step 1 (reading): exact\n- Step 3 (checking): free',
    test: ({ series, step, document }) =>
      step.form === 'paragraph' &&
      !!step.passage?.item &&
      (!!step.suffix || document.steps.some((other) => other.number === step.number && !series.includes(other))),
  },
  {
    name: 'parts of one step',
    example: '## Step 1\n\n## Step 2\n\n## Step 3\n\n## Step 2b',
    test: (found) => {
      const { step, previous } = found;
      return (
        !isGap(found) &&
        (!!step.suffix || !!previous.suffix || step.owner !== previous.owner || step.form === 'paragraph')
      );
    },
  },
  {
    name: 'a further heading of one step',
    example: '## Step 1: Read\n\n## Step 1-B: Scan\n\n## Step 2: Sum',
    test: ({ step, previous, document: { text } }) =>
      step.form === 'heading' &&
      step.number === previous.number &&
      (text[step.numberSpan.end] !== text[previous.numberSpan.end] ||
        /^ [a-z]/.test(text.slice(step.numberSpan.end, step.numberSpan.end + 2))),
  },
  {
    name: 'a variant of a step',
    example: '## Step 1: Read\n\n## Step 1: Scan (alternative)',
    test: (found) =>
      !isGap(found) &&
      found.step.form === 'heading' &&
      [found.step, found.previous].some(({ passage }) => has('stepVariant', passage?.prose ?? '')),
  },
];

/** The procedures that begin at 2 or 3, where nothing above holds the steps before. */
export function lateStartsOf(document: MarkdownDocument): Series[] {
  const isContinued = ([first]: Series): boolean =>
    informalNumbersOf(document).has(first.number - 1) ||
    seriesOf(document).some((other) => other[0].start < first.start && other.at(-1)?.number === first.number - 1) ||
    document.steps.some(
      ({ start, number, unit }) => start < first.start && number === first.number - 1 && unit !== '' && !!first.unit,
    ) ||
    stepMentionsOf(document).some(({ start, number }) => start < first.start && number === first.number - 1);
  return proceduresOf(document)
    .map(({ steps }) => steps)
    .filter((series) => [2, 3].includes(series[0].number) && !series[0].suffix && !isContinued(series));
}

/** The first break of each series: the rest follow from it. */
export function breaksOf(document: MarkdownDocument): Break[] {
  return seriesOf(document).flatMap((series) => {
    const [first] = series;
    // Markdown lets every item be "1.".
    const isLazy = series.every(({ number }) => number === first.number);
    if ((isLazy && first.form === 'item') || isUnder('exampleTitle', sectionOf(first))) return [];
    const pairs = series.slice(1).map((step, index) => ({ series, step, previous: series[index] ?? first, document }));
    return (
      pairs.find((pair) => pair.step.number !== pair.previous.number + 1 && !isExcepted(breakExceptions, pair)) ?? []
    );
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

/** "Phase 5" where the skill has only steps, or "step 5" in a section that speaks of "CDD step 4". */
export function isOfOtherProcedure({ unit, sentence }: StepMention, document: MarkdownDocument): boolean {
  if (isPhase(unit) && document.steps.every((step) => !isPhase(step.unit))) return true;
  return stepMentionsOf(document).some(
    (other) =>
      other.sentence.passage.section === sentence.passage.section &&
      /[a-z] [A-Z]{2,6} $/.test(other.sentence.prose.slice(0, other.from).slice(-10)),
  );
}

/** Numbers a series afresh. Mentions of its steps follow, unless another series could be the one that they mean. */
export function renumbering(series: Series, document: MarkdownDocument, first = series[0].number): TextEdit[] {
  const renumber = ({ start, end }: Span, number: number): TextEdit[] => {
    const written = document.text.slice(start, end);
    return numberFrom(written) === number ? [] : [{ start, end, text: writtenLike(written, number) }];
  };
  const renamed = new Map<number, number>();
  let next = first - 1;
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
