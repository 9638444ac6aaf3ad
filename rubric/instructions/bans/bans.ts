import type { MarkdownDocument, Passage, Sentence } from '../../markdown/document';
import type { ParsedSkill } from '../../parsed-skill';
import { closes, findAll, has, isOnly } from '../../words/cues';
import { writtenCodeBlocks, writtenPassages } from '../blanks';
import { isAllEmptyAdvice, isEmptyAdvice } from '../empty-advice';
import { hasOwnProcedure } from '../kind/workflow';
import { once } from '../once';
import { isQuotedAt } from '../quotation';
import { bare, isQuestion, wordCount } from '../speech';
import { crossMark, holdsProse, isLabel, isShown, isUnder } from '../surroundings';

/** With one ban a skill has no blacklist; with two it has the start of one, and is left in peace. */
const ENOUGH_BANS = 2;
/** "No retries" may be a ban or a label, so it takes three of any kind to make up for a doubtful one. */
const WEAK_BAN = 0.7;

function introducesBans(leadIn: Passage): boolean {
  const ending = leadIn.prose.slice(-80).replace(/[:： ]{1,3}$/, '');
  return closes('banLeadIn', ending) || (isLabel(leadIn) && has('banTitle', leadIn.prose));
}

/** Whether a heading, a lead-in or a table's header announces things not to do at this place. */
export function isInBlacklist({ section, item, row }: Passage): boolean {
  if (isUnder('banTitle', section)) return true;
  const leadIn = item?.list.leadIn ?? row?.table.leadIn;
  if (leadIn && introducesBans(leadIn)) return true;
  return row?.table.header.slice(0, 3).some(({ prose }) => has('banTitle', prose) || crossMark.test(prose)) ?? false;
}

function countOf(name: 'ban' | 'weakBan', prose: string): number {
  return isQuestion(prose) ? 0 : findAll(name, prose, 5).filter(({ from }) => !isQuotedAt(prose, from)).length;
}

function bansInSentence(prose: string): number {
  const plain = countOf('ban', prose);
  // A second ban in a sentence often says the first again.
  if (plain > 0) return 1 + (plain - 1) * WEAK_BAN;
  // A cross before a verdict is a legend: "❌ failed".
  if (crossMark.test(prose.slice(0, 2)) && !isOnly('verdict', bare(prose))) return 1;
  return countOf('weakBan', prose) * WEAK_BAN;
}

function bansIn(passage: Passage): number {
  if (isAllEmptyAdvice(passage)) return 0;
  const isEntry = passage.kind !== 'heading' && (passage.item || passage.row || wordCount(passage.text) >= 4);
  if (isEntry && isInBlacklist(passage) && !has('emptyStep', passage.prose.slice(0, 4))) return ENOUGH_BANS;
  if (passage.kind === 'heading' && wordCount(passage.prose) < 3) return 0;
  const weigh = passage.kind === 'paragraph' ? bansInSentence : (prose: string): number => countOf('ban', prose);
  return passage.sentences.reduce((sum, sentence) => sum + (isEmptyAdvice(sentence) ? 0 : weigh(sentence.prose)), 0);
}

export function isBan({ prose, passage }: Sentence): boolean {
  return countOf('ban', prose) > 0 || (passage.kind !== 'heading' && isInBlacklist(passage));
}

/** Counts no further than is enough. */
export const banCount = once((document: MarkdownDocument): number => {
  let count = 0;
  for (const passage of writtenPassages(document)) {
    count += bansIn(passage);
    if (count >= ENOUGH_BANS) return count;
  }
  // Beside a plain ban, "only" and "instead of" are the author's way of wording more.
  if (count >= 1) count += document.sentences.filter(({ prose }) => has('restriction', prose)).length / 2;
  if (writtenCodeBlocks(document).some(({ section, lines }) => lines.length > 0 && isUnder('banTitle', section)))
    return ENOUGH_BANS;
  const drawn = document.codeBlocks
    .filter((block) => holdsProse(block) && !isShown(block))
    .flatMap(({ lines }) => lines);
  return count + drawn.filter(({ text }) => countOf('ban', text.trim()) + countOf('weakBan', text.trim()) > 0).length;
});

export function hasEnoughBans(document: MarkdownDocument): boolean {
  return banCount(document) >= ENOUGH_BANS;
}

export function lacksBlacklist(skill: ParsedSkill): boolean {
  return hasOwnProcedure(skill) && !hasEnoughBans(skill.document);
}
