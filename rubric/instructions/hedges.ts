import type { MarkdownDocument, Passage, Sentence } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import { type CueMatch, closes, findAll, has, isOnly, opens, opensOrder } from '../words/cues';
import { blanksOf, isHeaderCell } from './blanks';
import { isInFailureSection } from './failure-handling';
import { isQuotedAt } from './quotation';
import { bare, clausesOf, isOrder, isQuestion, wordCount } from './speech';
import { crossMark, headingsOver, isShown } from './surroundings';

/** Words that leave open when to act, how much or which, or whether to act at all; or that the project has banned. */
export interface Hedge extends CueMatch {
  kind: (typeof hedgeCues)[number] | 'extra';
  sentence: Sentence;
}

const hedgeCues = ['vagueCondition', 'vagueMeasure', 'vagueOrder'] as const;
/** How far, in characters, the words around a hedge are read. */
const REACH = 200;
const MAX_TRIES = 8;
const MAX_WORDS = 25;
const MAX_WORDS_AFTER_CONSIDER = 10;

const amount = /(?<![\w.-]|step |phase )\d|[≥≤<>]/i;
const spelledOut = /^[^,;，；]{0,40}(?:(?:[:：—–]| - )\s?\S|[(（][^)）]{0,80}(?:[,，、\d]| or ))/;
const enumeration = /^[^;]*, [^;]*, (?:and|or) /;
const checkbox = /^(?:\[[ xX]\]|[✓✔✅□☐])/;
const thirdPerson = /(?:^|^\S+ |\band )([a-z]{2,14}?)(?:e?s) (?!$|(?:and|or|for|of|in|to|with|by)\b)/gi;

/** The words around a hedge. */
interface Setting {
  words: string;
  before: string;
  after: string;
  /** The part of `before` that is in the hedge's own clause. */
  clause: string;
  /** The part of `after` that is in it. */
  rest: string;
}

function settingOf({ sentence: { prose }, from, to }: Hedge): Setting {
  const before = prose.slice(Math.max(0, from - REACH), from);
  const after = prose.slice(to, to + REACH);
  const [clause, rest] = [clausesOf(before).at(-1) ?? '', after.split(/[,;，；]/, 1)[0] ?? ''];
  return { words: prose.slice(from, to), before, after, clause, rest };
}

/** Whether the sentence's list item goes on, with a list or a block of code that gives the details. */
function hasDetailsBelow(sentence: Sentence, document: MarkdownDocument): boolean {
  const { item, sentences, next, end } = sentence.passage;
  if (!item || sentence !== sentences.at(-1)) return false;
  return (
    (!!next && next.start < item.end) || overlapping(document.codeBlocks, { start: end, end: item.end }).length > 0
  );
}

/** "**Handle errors properly.** Wrap each call in…" is a title, and what follows is the instruction. */
function isTitle(sentence: Sentence): boolean {
  const [first, second] = sentence.passage.sentences;
  return sentence === first && second !== undefined && sentence.prose.length < 40;
}

/** A list or a number says what to do or how much, and still not when. */
function givesCondition({ words, before, after, clause }: Setting): boolean {
  const aside = /^ ?[(（]([^)）]*)/.exec(after)?.[1] ?? '';
  if (/[,，、\d`]| or /.test(aside) || has('condition', aside) || has('elaboration', after.slice(0, 12))) return true;
  // A limit "if possible" is a target to aim at.
  if (has('preference', words) && amount.test(`${clause} ${after.split(/[;；]/, 1)[0]}`)) return true;
  if (closes('selfEvident', before.trimEnd()) || (has('demand', before) && /[,;，；] ?$/.test(before))) return true;
  const answersCase = /\S ?→/.test(before) || has('condition', /^[)）]? ?[:：—–-](.*)/.exec(after)?.[1] ?? '');
  return answersCase || clausesOf(before).some((earlier) => opens('condition', earlier));
}

/** Whether the sentence, or what follows it, gives what the hedge left out. */
function isSettled(hedge: Hedge, setting: Setting, document: MarkdownDocument): boolean {
  const { kind, sentence } = hedge;
  const { before, after, clause, rest } = setting;
  const nearby = { start: sentence.end, end: Math.min(sentence.end + REACH, sentence.passage.end) };
  const next = overlapping(document.sentences, nearby)[0];
  const onward = after.split(/[;；]/, 1)[0] ?? '';
  if (has('alternative', after) || (next && opens('alternative', next.prose))) return true;
  if (kind === 'vagueCondition') return givesCondition(setting);
  if (amount.test(`${clause} ${onward}`) || /[:：]$/.test(sentence.prose)) return true;
  if (has('condition', `${before} ${rest}`) || opens('condition', bare(after.slice(rest.length)))) return true;
  if (hasDetailsBelow(sentence, document)) return true;
  if (kind === 'vagueMeasure')
    return spelledOut.test(after) || has('elaboration', after) || has('basis', before) || isTitle(sentence);
  // In a table or among failures, the row or the symptom is the condition.
  const answersCase = sentence.passage.kind === 'cell' || isInFailureSection(sentence.passage);
  return answersCase || /^[^,;，；]{0,40}[:：]/.test(after) || enumeration.test(after);
}

/** Whether a clause says what something is or does. */
function describes(clause: string): boolean {
  const isVerb = ([word, stem = '']: RegExpMatchArray): boolean =>
    opensOrder(stem) || (word.endsWith('es ') && opensOrder(`${stem}e`));
  return has('statement', clause) || has('narration', clause) || [...clause.matchAll(thirdPerson)].some(isVerb);
}

function commands(clause: string): boolean {
  return opensOrder(clause) || opens('verbAndObject', clause);
}

/** A bullet such as "Signed builds where possible" is an order with its verb left out. */
function isClippedOrder({ prose, passage }: Sentence, { words, before }: Setting): boolean {
  if (!(passage.item || /[:：]$/.test(prose)) || describes(before.replace(/^[^:]*: /, ''))) return false;
  if (!has('feasibility', words)) return !opens('plainIf', words) || has('preference', words);
  return prose.length < 80 && !/[:：]/.test(before) && !checkbox.test(prose);
}

/** Whether the hedge is part of an order, as against a description, a ban or something to check. */
function qualifiesOrder({ kind, sentence }: Hedge, setting: Setting): boolean {
  const { words, before, after, clause, rest } = setting;
  if (kind !== 'vagueCondition' && (has('negation', clause) || has('checkOrder', clause))) return false;
  const lastPart = clause.slice(findAll('conjunction', clause).at(-1)?.to ?? 0).trim();
  const ownOrder = commands(lastPart) ? lastPart : clause.trim() || bare(after);
  if (
    kind === 'vagueCondition' &&
    (opens('lookUp', ownOrder) || closes('lookUp', clause.trim()) || has('lookUp', after.slice(0, 3)))
  )
    return false;
  // A tip in brackets is no order.
  if (opens('plainIf', words) && /\([^);]{4,}$/.test(before)) return false;
  // A Chinese verb has no mood, and the cues there are adverbs that stand before one.
  if (!/^[a-z]/i.test(words)) return !describes(clause) && !(clause === '' && has('narration', before));
  if (opens('option', words))
    return commands(after.trim()) && (clause === '' || (commands(clause) && !describes(before)));
  if (kind === 'vagueOrder' || opens('discretion', words)) return !describes(clause);
  if (kind === 'vagueMeasure') {
    const isClipped =
      sentence.passage.item !== undefined && closes('accompanying', clause.trimEnd()) && !describes(clause);
    return isClipped || (commands(clause) && !has('statement', lastPart));
  }
  if (commands(clause) || opens('ban', clause)) return !has('narration', lastPart);
  // A box to tick sets a requirement, even in the third person.
  if (describes(clause)) return checkbox.test(sentence.prose) && isClippedOrder(sentence, { ...setting, before: '' });
  // A label such as "Output:" or an earlier statement does not make an order of what follows it.
  if (commands(ownOrder) || isOrder((before.split(/[:;→]/).at(-1) ?? '') + rest)) return true;
  return isClippedOrder(sentence, setting);
}

/** A long sentence mostly says enough around its hedge. */
function isSpeltOut({ sentence }: Hedge, { words }: Setting): boolean {
  return wordCount(sentence.text) > (isOnly('pondering', words) ? MAX_WORDS_AFTER_CONSIDER : MAX_WORDS);
}

/** Whether the hedge, where it stands, leaves something to the agent. */
function leavesOpen(hedge: Hedge, document: MarkdownDocument): boolean {
  const setting = settingOf(hedge);
  const isOpen = isOnly('judgement', setting.words)
    ? !has('narration', setting.clause)
    : qualifiesOrder(hedge, setting) && !isSpeltOut(hedge, setting);
  return isOpen && !isSettled(hedge, setting, document);
}

function addressesAgent(passage: Passage): boolean {
  // Only the nearest heading counts: the parts of "Capabilities" are often procedures.
  const [heading = ''] = headingsOver(passage.section);
  return passage.kind !== 'heading' && !isShown(passage) && !has('aboutTitle', heading.slice(0, REACH));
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
    (hedge.kind === 'extra' || (addressesAgent(hedge.sentence.passage) && leavesOpen(hedge, document))) &&
    isSaid(hedge);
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
