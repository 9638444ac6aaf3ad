import { isExcepted } from '../../exceptions';
import type { MarkdownDocument, Sentence } from '../../markdown/document';
import { type CueMatch, findAll, has } from '../../words/cues';
import { escapeRegExp } from '../../words/escape-regexp';
import { blanksOf, isHeaderCell } from '../blanks';
import { clausesOf } from '../speech';
import { hedgeExceptions, quotationExceptions } from './exceptions';
import type { Hedge } from './hedge';

const hedgeCues = ['vagueCondition', 'vagueMeasure', 'vagueAmount', 'vagueOrder'] as const;
/** How far, in characters, the words around a hedge are read. */
const REACH = 200;
const MAX_TRIES = 8;

function extraPattern(phrases: readonly string[]): RegExp | undefined {
  const escaped = phrases
    .map((phrase) => phrase.trim().replace(/\s+/g, ' '))
    .filter(Boolean)
    .map((phrase) => `${/^\w/.test(phrase) ? '\\b' : ''}${escapeRegExp(phrase)}${/\w$/.test(phrase) ? '\\b' : ''}`);
  return escaped.length > 0 ? new RegExp(escaped.join('|'), 'gi') : undefined;
}

function hedgeAt({ from, to }: CueMatch, kind: Hedge['kind'], sentence: Sentence, document: MarkdownDocument): Hedge {
  const { prose } = sentence;
  const [before, after] = [prose.slice(Math.max(0, from - REACH), from), prose.slice(to, to + REACH)];
  const [clause, rest] = [clausesOf(before).at(-1) ?? '', after.split(/[,;，；]/, 1)[0] ?? ''];
  return { kind, document, sentence, from, to, words: prose.slice(from, to), before, after, clause, rest };
}

function isVague(hedge: Hedge): boolean {
  return !isExcepted(quotationExceptions, hedge) && (hedge.kind === 'extra' || !isExcepted(hedgeExceptions, hedge));
}

/** The first vague phrase of each sentence that has one. */
export function hedgesOf(document: MarkdownDocument, extraPhrases: readonly string[]): Hedge[] {
  const extra = extraPattern(extraPhrases);
  const firstIn = (sentence: Sentence): Hedge | undefined => {
    if (!extra && !hedgeCues.some((kind) => has(kind, sentence.prose))) return undefined;
    const known = hedgeCues.flatMap((kind) =>
      findAll(kind, sentence.prose, MAX_TRIES).map((match) => hedgeAt(match, kind, sentence, document)),
    );
    const own = [...(extra ? sentence.prose.matchAll(extra) : [])]
      .slice(0, MAX_TRIES)
      .map(({ index, 0: words }) => hedgeAt({ from: index, to: index + words.length }, 'extra', sentence, document));
    return [...known, ...own].sort((a, b) => a.from - b.from).find(isVague);
  };
  // A sentence with a blank is `unfilled-template`'s finding.
  const unfinished = new Set(blanksOf(document).map(({ sentence }) => sentence));
  return document.sentences
    .filter((sentence) => !unfinished.has(sentence) && !isHeaderCell(sentence.passage))
    .flatMap((sentence) => firstIn(sentence) ?? []);
}
