import { closes, findAll, has, isOnly, opens, opensOrder } from '../../words/cues';
import { bare, isOrder } from '../speech';
import type { Hedge } from './hedge';

const checkbox = /^(?:\[[ xX]\]|[✓✔✅□☐])/;
const thirdPerson = /(?:^|^\S+ |\band )([a-z]{2,14}?)(?:e?s) (?!$|(?:and|or|for|of|in|to|with|by)\b)/gi;

/** Whether a clause says what something is or does. */
function describes(clause: string): boolean {
  const isVerb = ([word, stem = '']: RegExpMatchArray): boolean =>
    opensOrder(stem) || (word.endsWith('es ') && opensOrder(`${stem}e`));
  return has('statement', clause) || has('narration', clause) || [...clause.matchAll(thirdPerson)].some(isVerb);
}

function commands(clause: string): boolean {
  return opensOrder(clause) || opens('verbAndObject', clause);
}

/** What follows the clause's last "and" or "then". */
function lastPartOf(clause: string): string {
  return clause.slice(findAll('conjunction', clause).at(-1)?.to ?? 0).trim();
}

/** In "Read X and tidy Y as needed", the hedge belongs to "tidy Y" alone. */
export function hedgedOrder({ clause, after }: Hedge): string {
  const lastPart = lastPartOf(clause);
  return commands(lastPart) ? lastPart : clause.trim() || bare(after);
}

/** A bullet such as "Signed builds where possible" is an order with its verb left out. */
function isClippedOrder({ sentence: { prose, passage }, words, before }: Hedge): boolean {
  if (!(passage.item || /[:：]$/.test(prose)) || describes(before.replace(/^[^:]*: /, ''))) return false;
  return !opens('plainIf', words) || has('preference', words);
}

/** "Update the README (if appropriate)", as a heading, makes the whole part hang on the hedge. */
export function marksOptionalPart({ kind, sentence, before, after }: Hedge): boolean {
  const isAside = kind === 'vagueCondition' && /[(（]$/.test(before) && /^[)）]$/.test(after);
  return isAside && sentence.passage.kind === 'heading' && !has('lookUp', before);
}

/** Whether the hedge is part of an order, as against a description. */
export function isInOrder(hedge: Hedge): boolean {
  const { kind, sentence, words, before, after, clause, rest } = hedge;
  if (marksOptionalPart(hedge)) return true;
  if (isOnly('judgement', words)) return !has('narration', clause);
  if (kind === 'vagueAmount' && /^[a-z]/i.test(words)) return isOrder(sentence.prose);
  // A Chinese verb has no mood, and the cues there are adverbs that stand before one.
  if (!/^[a-z]/i.test(words)) return !describes(clause) && !(clause === '' && has('narration', before));
  if (opens('option', words) && !/should $/.test(before))
    return commands(bare(after)) && (clause === '' || (commands(clause) && !describes(before)));
  if (kind === 'vagueOrder' || opens('discretion', words)) return !describes(clause);
  if (kind === 'vagueMeasure') {
    const isClipped =
      sentence.passage.item !== undefined && closes('accompanying', clause.trimEnd()) && !describes(clause);
    return isClipped || (commands(clause) && !has('statement', lastPartOf(clause)));
  }
  if (commands(clause) || opens('ban', clause)) return !has('narration', lastPartOf(clause));
  // A box to tick sets a requirement, even in the third person.
  if (describes(clause)) return checkbox.test(sentence.prose);
  // A label such as "Output:" or an earlier statement does not make an order of what follows it.
  return commands(hedgedOrder(hedge)) || isOrder((before.split(/[:;→]/).at(-1) ?? '') + rest) || isClippedOrder(hedge);
}
