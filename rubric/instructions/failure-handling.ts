import type { MarkdownDocument, Passage, Sentence } from '../markdown/document';
import type { ParsedSkill } from '../parsed-skill';
import { type CueMatch, findAll, has, isOnly, opens } from '../words/cues';
import { writtenCodeBlocks, writtenPassages } from './blanks';
import { isWorkflow } from './kind';
import { isOrder, isQuestion, wordCount } from './speech';
import { holdsProse, isLabel, isUnder } from './surroundings';

const leadsTo = /→|[=-]>|[?？] ?(?=\S)/;
const pointer = /[\w-]\.md\b/;

const CLAUSE_REACH = 100;
const MAX_MISHAPS = 8;

function isSupposed(prose: string, { from, to }: CueMatch): boolean {
  const before =
    prose
      .slice(Math.max(0, from - CLAUSE_REACH), from)
      .split(/[;；!?]/)
      .at(-1) ?? '';
  return has('supposing', before) || opens('supposed', prose.slice(to, to + CLAUSE_REACH));
}

function leadsToResponse(prose: string, { to }: CueMatch): boolean {
  const after = prose.slice(to, to + CLAUSE_REACH);
  return leadsTo.test(after.slice(0, 30)) || (/^[^,.]{0,20}[:：，]/.test(after) && has('recovery', after));
}

/** "If X fails, do Y", in either order, or "X fails → Y". */
function pairsMishapWithResponse(prose: string): boolean {
  const mishaps = findAll('mishap', prose, MAX_MISHAPS).filter(
    ({ from, to }) => !isOnly('faintMishap', prose.slice(from, to)) || has('plainIf', prose) || has('recovery', prose),
  );
  if (mishaps.some((mishap) => isSupposed(prose, mishap) || leadsToResponse(prose, mishap))) return true;
  return has('failureCondition', prose) || has('fallback', prose);
}

function isBranch({ prose, text, passage }: Sentence): boolean {
  // A heading such as "If something fails" names no response.
  if (passage.kind === 'heading' ? !/[,，→]/.test(prose) : isQuestion(prose)) return false;
  const isPointer = has('failurePointer', text) && pointer.test(passage.text);
  return (isPointer || pairsMishapWithResponse(prose)) && !has('activation', prose);
}

function isRemedyCell(passage: Passage): boolean {
  const { row } = passage;
  if (!row || passage !== row.cells[0] || row.cells.filter(({ text }) => text).length < 2) return false;
  const titles = row.table.header.map(({ prose }) => prose);
  const symptom = titles.findIndex((title) => has('symptomColumn', title));
  if (symptom >= 0 && titles.slice(symptom + 1).some((title) => has('remedyColumn', title))) return true;
  return has('mishap', passage.prose) && row.cells.slice(1).some(({ prose }) => has('recovery', prose));
}

/** Whether a heading or label announces failure handling at this place. */
export function isInFailureSection({ section, item }: Passage): boolean {
  const leadIn = item?.list.leadIn;
  return isUnder('failureTitle', section) || (!!leadIn && isLabel(leadIn) && has('failureTitle', leadIn.prose));
}

/** Under such a heading any real content will do, but a promise to write it later will not. */
function fillsFailureSection(passage: Passage): boolean {
  if (passage.kind === 'heading' || !isInFailureSection(passage) || has('emptyStep', passage.prose.slice(0, 4)))
    return false;
  return passage.row !== undefined || wordCount(passage.text) >= 4 || isOrder(passage.prose);
}

/** Whether a passage names something that can go wrong while the agent works, and what to do then. */
export function handlesFailure(passage: Passage): boolean {
  if (isUnder('occasionTitle', passage.section)) return false;
  return fillsFailureSection(passage) || isRemedyCell(passage) || passage.sentences.some(isBranch);
}

const shellComment = /(?:^|\s)# (.*)/;

function handlesFailureInCode(document: MarkdownDocument): boolean {
  return writtenCodeBlocks(document).some((block) => {
    const { language, lines, section } = block;
    const isShell = /sh(?:ell)?$/.test(language);
    if (!isShell && !holdsProse(block)) return false;
    if (lines.length > 0 && isUnder('failureTitle', section)) return true;
    if (isUnder('exampleTitle', section)) return false;
    return lines.some(({ text }) => pairsMishapWithResponse(isShell ? (shellComment.exec(text)?.[1] ?? '') : text));
  });
}

export const NO_FAILURE_HANDLING = { dimension: 'failure-modes', points: 6 } as const;

export function lacksFailureHandling(skill: ParsedSkill): boolean {
  const { document } = skill;
  return isWorkflow(skill) && !writtenPassages(document).some(handlesFailure) && !handlesFailureInCode(document);
}
