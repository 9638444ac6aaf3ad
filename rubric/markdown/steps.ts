import { numbering } from '../words/numbering';
import type { List, MarkdownDocument, Passage, Step } from './document';
import { spanIn } from './wording';

const { unitBefore, ordinalPrefix, unitAfter, digits, ten } = numbering;
const numeral = String.raw`\d{1,3}(?!\d)|[${digits}${ten}]{1,3}`;
const suffix = String.raw`(?:\.\d+)*(?:[a-z](?![a-z]))?`;
const ornament = String.raw`^[^\w\u00c0-\u1fff\u3040-\ud7af"“「\x60]{0,8}`;
/** The patterns of a step's name, such as `Step 2b`. */
export const stepNames = [
  `(?<unit>${unitBefore}) ?(?<number>${numeral})(?<suffix>${suffix})`,
  `${ordinalPrefix} ?(?<number>${numeral})(?<suffix>${suffix}) ?(?<unit>${unitAfter})`,
];
const labels = [
  ...stepNames,
  String.raw`(?<number>\d{1,2})(?<suffix>(?:\.\d+)+[a-z]?|[a-z](?=[.):])|(?=[.、):：．]|\ufe0f?\u20e3))`,
].map((label) => new RegExp(ornament + label, 'di'));
/** Each label has one of these near its start, and few passages do. */
const earlyNumeral = new RegExp(String.raw`^[^]{0,14}[\d${digits}${ten}]`);
const separator = /^(?:[\s.、):：．—–\-\]】|]|\ufe0f|\u20e3)+/;

/** The value of a number up to 99 in Chinese numerals, or of any in digits. */
export function numberFrom(written: string): number {
  if (/^\d/.test(written)) return Number(written);
  const [tens = '', ones] = written.split(ten);
  return ones === undefined ? digits.indexOf(tens) : (tens ? digits.indexOf(tens) : 1) * 10 + digits.indexOf(ones);
}

function labelledStep(passage: Passage): Step | undefined {
  if (!earlyNumeral.test(passage.prose)) return undefined;
  const match = labels.find((label) => label.test(passage.prose))?.exec(passage.prose);
  const place = match?.indices?.groups?.number;
  if (!match?.groups?.number || !place) return undefined;
  const { section } = passage;
  const isHeading = passage.kind === 'heading';
  const rest = passage.text.slice(match[0].length);
  // "Step 2 writes the report" speaks of a step and does not begin one.
  if (!isHeading && !/^ ?(?:[.、):：．—–(（-]|$)|^ [A-Z\u2e80-\u9fff]/.test(rest)) return undefined;
  // A bullet such as "4: list" or "4K: sharp" explains a value.
  if (passage.item && !match.groups.unit && /^[:：]/.test(rest)) return undefined;
  const words = rest.replace(separator, '');
  return {
    form: isHeading ? 'heading' : 'paragraph',
    start: passage.start,
    end: section.end,
    number: numberFrom(match.groups.number),
    suffix: match.groups.suffix ?? '',
    unit: match.groups.unit?.toLowerCase() ?? '',
    numberSpan: spanIn(passage, ...place),
    title: isHeading ? words : (words.split(/[.。](?: |$)|。/, 1)[0] ?? ''),
    passage,
    owner: isHeading ? (section.parent ?? section) : section,
  };
}

function itemSteps(list: List, text: string): Step[] {
  return list.items.map(({ start, end, passages: [passage] }) => {
    const written = /^\d+/.exec(text.slice(start, start + 10))?.[0] ?? '';
    return {
      form: 'item',
      start,
      end,
      number: Number(written),
      suffix: '',
      unit: '',
      numberSpan: { start, end: start + written.length },
      title: passage?.sentences[0]?.text ?? '',
      passage,
      owner: list,
    };
  });
}

export function stepsOf({ text, passages, lists }: MarkdownDocument): Step[] {
  const labelled: Step[] = [];
  for (const passage of passages) {
    const step = passage.kind === 'cell' || passage.item?.list.ordered ? undefined : labelledStep(passage);
    const before = labelled.at(-1);
    if (before?.form === 'paragraph' && (step || passage.kind === 'heading')) {
      const start = passage.item && passage.item.start > before.start ? passage.item.start : passage.start;
      before.end = Math.min(before.end, start);
    }
    if (step) labelled.push(step);
  }
  const items = lists.filter((list) => list.ordered).flatMap((list) => itemSteps(list, text));
  return [...labelled, ...items].sort((a, b) => a.start - b.start);
}
