import { type Exception, isExcepted } from '../../exceptions';
import type { MarkdownDocument, Passage, Section, Sentence } from '../../markdown/document';
import { indexIn } from '../../markdown/lookup';
import type { ParsedSkill } from '../../parsed-skill';
import { closes, has, isOnly, opens } from '../../words/cues';
import { writtenCodeBlocks, writtenPassages } from '../blanks';
import { shellCommentIn } from '../commands';
import { isAllEmptyAdvice, isEmptyAdvice } from '../empty-advice';
import { hasOwnProcedure } from '../kind/workflow';
import { once } from '../once';
import { isQuotedAt } from '../quotation';
import { bare, isOrder, isQuestion, wordCount } from '../speech';
import { headingsOver, holdsProse, isLabel, isShown, isUnder } from '../surroundings';
import { isFailureBranch, namesFailure, responds } from './branches';

const pointer = /[\w-]\.md\b/;
const afterCase = /[:：→—](.*)/;

export function isBranch(sentence: Sentence, index: number): boolean {
  const { prose, start, passage } = sentence;
  // A heading such as "If something fails" names no response.
  if (passage.kind === 'heading' && !/[,，→]/.test(prose)) return false;
  const next = passage.sentences[index + 1]?.prose ?? '';
  if (isQuestion(prose) && (next === '' || isQuestion(next))) return false;
  if (!isFailureBranch(prose, next) || isEmptyAdvice(sentence)) return false;
  // Among maxims, a failure is one of the skill's subject, unless the agent is told how to get out of it.
  if (isUnder('maximsTitle', passage.section) && !has('recovery', prose + next) && !has('repair', prose + next))
    return false;
  // A quotation may run over several sentences.
  return !has('activation', prose) && !isQuotedAt(passage.prose, indexIn(passage, start));
}

function isRemedyCell(passage: Passage): boolean {
  const { row } = passage;
  if (!row || passage !== row.cells[0] || row.cells.filter(({ text }) => text).length < 2) return false;
  if (isUnder('banTitle', passage.section)) return false;
  const titles = row.table.header.map(({ prose }) => prose);
  if (isOnly('gradeColumn', titles[0] ?? '')) return false;
  const symptom = titles.findIndex((title) => has('symptomColumn', title));
  if (symptom >= 0 && titles.slice(symptom + 1).some((title) => has('remedyColumn', title))) return true;
  // The failure may be a message, in code.
  const failure = row.cells.findIndex(({ prose, text }, index) =>
    index ? namesFailure(prose, false) : has('failure', text),
  );
  const isRemedy = ({ prose }: Passage, index: number): boolean =>
    index > failure && (has('recovery', prose) || has('remedyColumn', titles[index] ?? ''));
  return failure >= 0 && row.cells.some(isRemedy);
}

/** Whether a heading or label announces failure handling at this place. */
export function isInFailureSection({ section, item }: Passage): boolean {
  const leadIn = item?.list.leadIn;
  return isUnder('failureTitle', section) || (!!leadIn && isLabel(leadIn) && has('failureTitle', leadIn.prose));
}

/** A chapter on failures is the agent's own. A smaller part may be one more thing to review or to write about. */
const isInFailureChapter = once((section: Section): boolean => {
  const chapter = headingsOver(section).at(-1) ?? '';
  return has('failureTitle', chapter) && !has('topicalFailureTitle', chapter);
});

/** In such a chapter any real content will do, but a promise to write it later will not. */
function fillsFailureSection(passage: Passage): boolean {
  const { kind, prose, section, item, previous } = passage;
  if (kind === 'heading' || !isInFailureSection(passage) || has('emptyStep', prose.slice(0, 4))) return false;
  if (passage.row === undefined && wordCount(passage.text) < 4 && !isOrder(prose)) return false;
  if (isInFailureChapter(section)) return true;
  if (isQuestion(prose) || isUnder('exampleTitle', section)) return false;
  const leadIn = item?.list.leadIn?.prose ?? section.title;
  if (opens('recovery', bare(prose)) || opens('conditionStart', bare(leadIn))) return isOrder(prose) || responds(prose);
  // An entry is a case and its answer: on one line, or under a heading of its own.
  const title = !item && previous && isLabel(previous) ? previous.prose : section.title;
  const hasCase = !has('failureTitle', title) || has('failure', prose);
  return responds(hasCase ? prose : (afterCase.exec(prose)?.[1] ?? ''));
}

/** "**Template not found:**" over an order is a branch on two lines. */
function answersLabel(passage: Passage): boolean {
  const { kind, prose, previous } = passage;
  if (kind !== 'paragraph' || !previous || !isLabel(previous) || previous.item || isOrder(previous.prose)) return false;
  return namesFailure(previous.prose, false) && responds(prose) && !isShown(passage);
}

/** The file may be named in the passage itself, or in what leads into its list. */
export function pointsToHandling({ text, item }: Passage): boolean {
  return (pointer.test(text) || pointer.test(item?.list.leadIn?.text ?? '')) && has('failurePointer', text);
}

/** A link's address is no part of its passage's words. */
export function linksToHandling({ links }: MarkdownDocument): boolean {
  return links.some(
    ({ target, passage }) => pointer.test(target) && has('failurePointer', `${passage?.text ?? ''} ${target}`),
  );
}

/** "`timeout`: wait a minute" has its failure in code. */
function answersCode({ item, text }: Passage): boolean {
  const [, code, answer = ''] = /^`([^`]{1,80})` ?[:：→—-](.*)/.exec(text) ?? [];
  return (
    item !== undefined && code !== undefined && !/^-|[=_]/.test(code) && namesFailure(code, false) && isOrder(answer)
  );
}

/** "Rejected push: run `git pull`". An order that is neither a command nor a repair may be the skill's own work. */
function answersOwnLabel({ item, prose, section }: Passage): boolean {
  const [, label = '', answer = ''] = /^([^:：.。,，]{2,40})[:：](.*)/.exec(prose) ?? [];
  if (!item || isUnder('banTitle', section) || !namesFailure(label, false)) return false;
  if (isOrder(label) && !closes('failure', label)) return false;
  return isOrder(answer) && (/^[^.。]{0,12}`/.test(answer) || has('asking', answer));
}

/** The forms that failure handling takes in prose. Any one is an exception to `missing-failure-modes`. */
export const handlingForms: Exception<Passage>[] = [
  {
    name: 'an entry of a section on failures',
    example: '## Troubleshooting\n\nA locked file means that Excel has it open.',
    test: fillsFailureSection,
  },
  { name: 'a table of remedies', example: '| Error | Fix |\n|---|---|\n| E2 | Log in |', test: isRemedyCell },
  { name: 'an order under a label', example: '**Rate not found:**\n\n- Ask for it.', test: answersLabel },
  { name: 'an order after a message', example: '- `rejected`: pull first', test: answersCode },
  { name: 'an order after a label', example: '- **Expired token**: run `gh auth login`', test: answersOwnLabel },
  {
    name: 'a branch in a sentence',
    example: 'If no invoice matches, say so.',
    test: ({ sentences }) => sentences.some(isBranch),
  },
  {
    name: 'a pointer to another file',
    example: 'Read `guide.md` for troubleshooting.',
    test: pointsToHandling,
  },
];

/** Whether a passage names something that can go wrong while the agent works, and what to do then. */
export function handlesFailure(passage: Passage): boolean {
  if (isUnder('whenToUseTitle', passage.section) || (passage.quoted && isShown(passage))) return false;
  return isExcepted(handlingForms, passage) && !isAllEmptyAdvice(passage);
}

function handlesFailureInCode(document: MarkdownDocument): boolean {
  return writtenCodeBlocks(document).some((block) => {
    const { language, lines, section } = block;
    const isShell = /sh(?:ell)?$/.test(language);
    if (!isShell && !holdsProse(block)) return false;
    if (lines.length > 0 && isUnder('failureTitle', section)) return true;
    if (isUnder('exampleTitle', section)) return false;
    return lines.some(({ text }) => isFailureBranch(isShell ? shellCommentIn(text) : text));
  });
}

const MAX_STRAY_MENTIONS = 2;

/** Where a skill often speaks of failures, it may well answer one in words that no cue knows. */
export function speaksOfFailure({ sentences }: MarkdownDocument): boolean {
  return (
    sentences.filter(
      (sentence) => (has('failure', sentence.prose) || has('recovery', sentence.prose)) && !isEmptyAdvice(sentence),
    ).length > MAX_STRAY_MENTIONS
  );
}

export const NO_FAILURE_HANDLING = { dimension: 'failure-modes', points: 6 } as const;

export const hasFailureHandling = once(
  (document: MarkdownDocument): boolean =>
    writtenPassages(document).some(handlesFailure) || handlesFailureInCode(document) || linksToHandling(document),
);

export function lacksFailureHandling(skill: ParsedSkill): boolean {
  return hasOwnProcedure(skill) && !hasFailureHandling(skill.document);
}
