import { type FailureEntry, failureEntriesOf } from '../../rubric/instructions/failures/entries';
import { isLabel } from '../../rubric/instructions/surroundings';
import type { Passage } from '../../rubric/markdown/document';
import { overlapping } from '../../rubric/markdown/lookup';
import { exitCodesIn, type FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import type { Span } from '../../rubric/span';
import { has, opens } from '../../rubric/words/cues';
import { labelWords } from '../../rubric/words/outcomes';

const MOST_PASSAGES_BACK = 8;
const ANY_LABEL = [labelWords.remedy, labelWords.symptom, labelWords.cause];

/** What follows "Symptom:" or "Cause:" is no remedy. */
export const describesTrouble = (text: string): boolean => labelWords.symptom.test(text) || labelWords.cause.test(text);

/** What a failure mode was read from. Of a table's row, its passage is the first cell. */
function entryOf({ start }: FailureMode, { document }: ParsedSkill): FailureEntry | undefined {
  return failureEntriesOf(document).find((entry) => entry.start === start);
}

/** A label that has its own block of commands is answered by it, and what follows the block is another matter. */
export function isPastItsLabel(mode: FailureMode, parsed: ParsedSkill): boolean {
  const symptom = entryOf(mode, parsed)?.symptom;
  if (!symptom || symptom.end >= mode.start) return false;
  // A block with no language may show the error, but not under an "if".
  return overlapping(parsed.document.codeBlocks, { start: symptom.end, end: mode.start }).some(
    ({ language }) => /sh(?:ell)?$/.test(language) || opens('conditionStart', symptom.text),
  );
}

/** The entries of a list under one symptom are things to try, and an agent that picks another has ignored nothing. */
export function isOneOfSeveral(mode: FailureMode, parsed: ParsedSkill): boolean {
  const own = entryOf(mode, parsed);
  const list = own?.passage.item?.list;
  const alike = failureEntriesOf(parsed.document).filter(
    ({ symptom, passage }) =>
      symptom.start === own?.symptom.start && passage.item?.list === list && !describesTrouble(passage.text),
  );
  return list !== undefined && alike.length > 1 && !(list.ordered && alike[0] === own);
}

/** What a "Symptom:" above says, or else the entry's title. */
function symptomAbove(passage?: Passage): Passage | undefined {
  const above: Passage[] = [];
  for (let at = passage?.previous; at && above.length < MOST_PASSAGES_BACK; at = at.previous) {
    above.push(at);
    const isTitle = isLabel(at) && !at.item && !ANY_LABEL.some((label) => label.test(at.text));
    if (at.kind === 'heading' || isTitle) break;
  }
  const stated = above.find(({ text }) => labelWords.symptom.test(text) && text.replace(labelWords.symptom, '') !== '');
  const title = above.at(-1);
  return (
    stated ??
    (title && (title.kind === 'heading' || isLabel(title)) && !has('failureTitle', title.prose) ? title : undefined)
  );
}

/** Troubleshooting often gives the symptom a heading or a line of its own, and opens the remedy with "Solution:". */
function withSymptomAbove(mode: FailureMode, parsed: ParsedSkill): FailureMode {
  if (![labelWords.remedy, labelWords.cause].some((label) => label.test(`${mode.symptom}:`))) return mode;
  const above = symptomAbove(entryOf(mode, parsed)?.passage);
  if (!above) return mode;
  const symptom = above.text.replace(labelWords.symptom, '');
  const symptomCode = overlapping(parsed.document.codeSpans, above).map(({ code }) => code);
  return { ...mode, symptom, symptomCode, exitCodes: exitCodesIn(symptom) };
}

/** A row's cause explains the failure, and the commands and messages in it are not what the agent sees. */
function withoutCause(mode: FailureMode, parsed: ParsedSkill): FailureMode {
  const row = entryOf(mode, parsed)?.passage.row;
  if (!row) return mode;
  const isCause = (column: number): boolean =>
    column > 0 && labelWords.causeColumn.test(row.table.header[column]?.prose ?? '');
  const cells = row.cells.filter((cell, column) => cell.end <= mode.remedySpan.start && !isCause(column));
  const symptomCode = cells.flatMap((cell) => overlapping(parsed.document.codeSpans, cell)).map(({ code }) => code);
  return { ...mode, symptom: cells.map(({ text }) => text).join(' '), symptomCode };
}

/** The failure mode with no more for its symptom than what the agent sees. */
export function asSeen(mode: FailureMode, parsed: ParsedSkill): FailureMode {
  const seen = withoutCause(withSymptomAbove(mode, parsed), parsed);
  return { ...seen, symptom: seen.symptom.replace(labelWords.symptom, '') };
}

/** Of a row, the first remedy. A later column says what to do where that fails too. */
export function firstRemedyOf(mode: FailureMode, parsed: ParsedSkill): Span {
  const { start, end } = mode.remedySpan;
  return { start, end: entryOf(mode, parsed)?.passage.row?.cells.find((cell) => cell.end > start)?.end ?? end };
}
