import { failureEntriesOf } from '../../rubric/instructions/failures/entries';
import { isLabel } from '../../rubric/instructions/surroundings';
import type { Passage } from '../../rubric/markdown/document';
import { overlapping } from '../../rubric/markdown/lookup';
import { exitCodesIn, type FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { has } from '../../rubric/words/cues';
import { labelWords } from '../../rubric/words/outcomes';

const MOST_PASSAGES_BACK = 8;
const ANY_LABEL = [labelWords.remedy, labelWords.symptom, labelWords.cause];

/** Where a failure mode starts. Of a table's row, that is the first cell. */
export function passageOf({ start }: FailureMode, { document }: ParsedSkill): Passage | undefined {
  return failureEntriesOf(document).find((entry) => entry.start === start)?.passage;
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
export function withSymptomAbove(mode: FailureMode, parsed: ParsedSkill): FailureMode {
  if (![labelWords.remedy, labelWords.cause].some((label) => label.test(`${mode.symptom}:`))) return mode;
  const above = symptomAbove(passageOf(mode, parsed));
  if (!above) return mode;
  const symptom = above.text.replace(labelWords.symptom, '');
  const symptomCode = overlapping(parsed.document.codeSpans, above).map(({ code }) => code);
  return { ...mode, symptom, symptomCode, exitCodes: exitCodesIn(symptom) };
}
