import type { MarkdownDocument, Passage, Row, Sentence, Wording } from '../../markdown/document';
import { spanIn } from '../../markdown/wording';
import type { Span } from '../../span';
import { find, has, opens } from '../../words/cues';
import { writtenPassages } from '../blanks';
import { once } from '../once';
import { bare } from '../speech';
import { isLabel } from '../surroundings';
import { responds } from './branches';
import { handlesFailure, isBranch } from './handling';

export interface Part extends Span {
  text: string;
}

/** One piece of failure handling, cut into what the agent sees and what it is to do. */
export interface FailureEntry extends Span {
  passage: Passage;
  symptom: Part;
  remedy: Part;
}

const clauseBreak = /[,:，：→—?？]|[=-]>| - /g;

function part(wording: Wording, from = 0, to = wording.text.length): Part {
  return {
    ...spanIn(wording, from, to),
    text: wording.text
      .slice(from, to)
      .replace(/^[\s,:，：→—?？=>-]+/, '')
      .trim(),
  };
}

function joined(parts: Part[], fallback: Span): Part {
  const { start, end } = { start: parts[0]?.start ?? fallback.end, end: parts.at(-1)?.end ?? fallback.end };
  return {
    start,
    end,
    text: parts
      .map(({ text }) => text)
      .join(' ')
      .trim(),
  };
}

/** The index of the column that says what to do. Those before it describe the failure. */
export function remedyColumnOf(header: Passage[]): number {
  return Math.max(
    1,
    header.findIndex(({ prose }, index) => index > 0 && has('remedyColumn', prose)),
  );
}

function rowEntry(passage: Passage, row: Row): FailureEntry {
  const cells = row.cells.map((cell) => part(cell));
  const column = remedyColumnOf(row.table.header);
  const [symptom, remedy] = [joined(cells.slice(0, column), row), joined(cells.slice(column), row)];
  return { start: row.start, end: row.end, passage, symptom, remedy };
}

/** The remedy starts at the first break that a response follows, unless it stands in front of its condition. */
function sentenceEntry(sentence: Sentence, following: Sentence[]): FailureEntry {
  const { prose, passage, start } = sentence;
  const condition = find('conditionStart', prose)?.from ?? 0;
  const breaks = [...prose.matchAll(clauseBreak)].map(({ index }) => index).filter((index) => index > condition);
  const at = breaks.find((index) => responds(prose.slice(index))) ?? breaks[0];
  const isRemedyFirst = at === undefined && bare(prose.slice(0, condition)) !== '';
  const own = isRemedyFirst ? part(sentence, 0, condition) : part(sentence, at ?? prose.length);
  const remedy = joined(
    [own, ...following.map((next) => part(next))].filter(({ text }) => text),
    sentence,
  );
  return { start, end: following.at(-1)?.end ?? sentence.end, passage, symptom: part(sentence, condition, at), remedy };
}

function entriesIn(passage: Passage): FailureEntry[] {
  const { row, sentences, previous, section, item, start, end } = passage;
  if (row) return [rowEntry(passage, row)];
  const firsts = sentences.flatMap((sentence, index) => (isBranch(sentence, index) ? index : []));
  const label = item?.list.leadIn ?? previous;
  const isCase = label && (isLabel(label) || label.kind === 'heading') && label.section === section;
  if (
    firsts.length === 0 &&
    isCase &&
    (!has('failureTitle', label.prose) || (opens('conditionStart', label.prose) && label.text.includes('`')))
  )
    return [{ start, end, passage, symptom: part(label), remedy: part(passage) }];
  return (firsts.length > 0 ? firsts : [0]).flatMap((first, index) => {
    const [sentence, ...following] = sentences.slice(first, firsts[index + 1]);
    return sentence ? sentenceEntry(sentence, following) : [];
  });
}

export const failureEntriesOf = once((document: MarkdownDocument): FailureEntry[] =>
  writtenPassages(document)
    .filter(handlesFailure)
    .filter(({ row }, index, all) => !row || row !== all[index - 1]?.row)
    .flatMap(entriesIn),
);
