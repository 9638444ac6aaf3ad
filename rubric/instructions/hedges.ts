import type { MarkdownDocument, Passage, Sentence } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import { type CueMatch, closes, findAll, has, opens, opensOrder } from '../words/cues';
import { blanksOf, isHeaderCell } from './blanks';
import { isInFailureSection } from './failure-handling';
import { bare, clausesOf, isOrder, isQuestion, isQuotedAt } from './speech';
import { crossMark, isShown, isUnder } from './surroundings';

/** Words that leave open when to act, how much or which, or whether to act at all; or that the project has banned. */
export interface Hedge extends CueMatch {
  kind: (typeof hedgeCues)[number] | 'extra';
  sentence: Sentence;
}

const hedgeCues = ['vagueCondition', 'vagueMeasure', 'vagueOrder'] as const;
/** How far, in characters, the words around a hedge are read. */
const REACH = 200;
const MAX_TRIES = 8;

const amount = /(?<![\w.-])\d|[≥≤<>]/;
const spelledOut = /^[^,;，；]{0,40}(?:(?:[:：—–]| - )\s?\S|[(（][^)）]{0,80}(?:[,，、\d]| or ))/;

/** Whether the sentence, or the next, goes on to give what the hedge left out. */
function isSettled({ kind, sentence, from, to }: Hedge, document: MarkdownDocument): boolean {
  const before = sentence.prose.slice(Math.max(0, from - REACH), from);
  const after = sentence.prose.slice(to, to + REACH);
  const next = overlapping(document.sentences, { start: sentence.end, end: sentence.passage.end })[0];
  const ownClause = before.slice(-(before.split(/[,;，；]/).at(-1)?.length ?? 0) - 1) + after.split(/[;；]/, 1)[0];
  if (amount.test(ownClause) || has('alternative', after) || (next && opens('alternative', next.prose))) return true;
  const leadsOn = /[:：]$/.test(sentence.prose);
  if (kind === 'vagueCondition') {
    const isExplained = /^ ?[(（]/.test(after) || has('elaboration', after.slice(0, 12));
    const isImplied = closes('makeIfAbsent', before.trimEnd()) || (has('demand', before) && /[,;，；] ?$/.test(before));
    return leadsOn || isExplained || isImplied || opens('condition', bare(before));
  }
  if (leadsOn || has('condition', `${before} ${after}`)) return true;
  if (kind === 'vagueOrder') return /^[^,;，；]{0,40}[:：]/.test(after) || isInFailureSection(sentence.passage);
  const namesMeans = /^[^(（]*`/.test(after);
  return spelledOut.test(after) || has('elaboration', after) || namesMeans || (!!next && isLabelFor(sentence));
}

/** "**Handle errors properly.** Wrap each call in…" is a title, and what follows is the instruction. */
function isLabelFor(sentence: Sentence): boolean {
  return sentence === sentence.passage.sentences[0] && sentence.prose.length < 40;
}

/** Whether the hedge is part of an order, as against a description, a ban or something to check. */
function qualifiesOrder({ kind, sentence, from, to }: Hedge): boolean {
  const before = sentence.prose.slice(Math.max(0, from - REACH), from);
  const around = sentence.prose.slice(Math.max(0, from - REACH), to + REACH);
  const clause = clausesOf(before).at(-1) ?? '';
  if (kind !== 'vagueCondition' && has('negation', clause)) return false;
  if (kind === 'vagueOrder') return true;
  if (kind === 'vagueMeasure') return isOrder(around) && !has('checkOrder', clause) && !has('statement', clause);
  const lastPart = clause.slice(findAll('conjunction', clause).at(-1)?.to ?? 0).trim();
  const verbs = opensOrder(lastPart) ? lastPart : clause.trim() || sentence.prose.slice(to, to + 8);
  if (opens('lookUp', bare(verbs)) || has('lookUp', sentence.prose.slice(to, to + 3))) return false;
  if (opens('checkOrder', clause)) return false;
  if (opensOrder(clause) || opens('ban', clause)) return true;
  // A bullet such as "Signed builds where possible" is an order with its verb left out.
  const isBullet = sentence.passage.item !== undefined && sentence.prose.length < 80 && !/[:：]/.test(before);
  return (isBullet || isOrder(around)) && !has('statement', clause);
}

function addressesAgent(passage: Passage): boolean {
  return passage.kind !== 'heading' && !isShown(passage) && !isUnder('aboutTitle', passage.section);
}

function isSaid({ sentence, from }: Hedge): boolean {
  const { passage, prose } = sentence;
  // A quotation may run over several sentences, so it is looked for in the passage.
  const index = indexIn(passage, sentence.offsets[from] ?? 0);
  return !isQuestion(prose) && !crossMark.test(prose.slice(0, 2)) && !isQuotedAt(passage.prose, index);
}

function extraPattern(phrases: readonly string[]): RegExp | undefined {
  const escaped = phrases
    .map((phrase) => phrase.trim().replace(/\s+/g, ' '))
    .filter(Boolean)
    .map((phrase) => {
      const literal = phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return `${/^\w/.test(phrase) ? '\\b' : ''}${literal}${/\w$/.test(phrase) ? '\\b' : ''}`;
    });
  return escaped.length > 0 ? new RegExp(escaped.join('|'), 'gi') : undefined;
}

/** The first vague phrase of each sentence that has one. */
export function hedgesOf(document: MarkdownDocument, extraPhrases: readonly string[]): Hedge[] {
  const extra = extraPattern(extraPhrases);
  const candidatesIn = (sentence: Sentence): Hedge[] => [
    ...hedgeCues.flatMap((kind) =>
      findAll(kind, sentence.prose, MAX_TRIES).map((match) => ({ ...match, kind, sentence })),
    ),
    ...[...(extra ? sentence.prose.matchAll(extra) : [])].map(
      ({ index, 0: words }): Hedge => ({ from: index, to: index + words.length, kind: 'extra', sentence }),
    ),
  ];
  const isVague = (hedge: Hedge): boolean =>
    hedge.kind === 'extra'
      ? isSaid(hedge)
      : addressesAgent(hedge.sentence.passage) && qualifiesOrder(hedge) && !isSettled(hedge, document) && isSaid(hedge);
  // A sentence with a blank is `unfilled-template`'s finding.
  const unfinished = new Set(blanksOf(document).map(({ sentence }) => sentence));
  return document.sentences
    .filter((sentence) => !unfinished.has(sentence) && !isHeaderCell(sentence.passage))
    .flatMap(
      (sentence) =>
        candidatesIn(sentence)
          .sort((a, b) => a.from - b.from)
          .slice(0, MAX_TRIES)
          .find(isVague) ?? [],
    );
}
