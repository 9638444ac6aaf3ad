import { type CueMatch, closes, find, findAll, has, isOnly, opens, opensOrder } from '../words/cues';
import { isQuotedAt } from './quotation';
import { bare, isOrder } from './speech';

const REACH = 200;
const MAX_CUES = 6;
const clauseBreak = /[,;:，；：—–→?？(（)）]| - |[=-]>/;
const arrow = /^(?:→|[=-]>|[?？])/;

/** The clause that a text starts with, and the rest from its break on. */
function firstClause(text: string): [clause: string, rest: string] {
  const punctuation = text.search(clauseBreak);
  const clause = punctuation < 0 ? text : text.slice(0, punctuation);
  const end = find('consequence', clause)?.from ?? clause.length;
  return [text.slice(0, end), text.slice(end)];
}

/** The words between the last clause break and an index. */
function clauseBefore(prose: string, index: number): string {
  const clauses = prose.slice(Math.max(0, index - REACH), index).split(clauseBreak);
  return bare(clauses.at(-1) ?? '');
}

/** Without the "then" that leads into it. */
function responseIn(words: string): string {
  const text = bare(words);
  return opens('consequence', text) ? bare(text.slice(find('consequence', text)?.to)) : text;
}

function opensResponse(words: string): boolean {
  const rest = responseIn(words);
  return opensOrder(rest) || opens('recovery', rest) || opens('response', rest);
}

/** Whether the words say what to do, or lead into a list or a command that does. */
export function responds(words: string): boolean {
  if (opensResponse(words) || has('recovery', words) || /[:：`]\W{0,2}$/.test(words)) return true;
  return words.split(clauseBreak).some(opensResponse);
}

/** Not every verb is known, so after a plain mishap anything but a statement is taken for a response. */
function goesOn(rest: string): boolean {
  const [first] = firstClause(responseIn(rest));
  return first.length > 1 && !has('statement', first) && !has('narration', first) && !opens('subject', first);
}

/** A default for what the user left unsaid is no failure. */
function isLeftUnsaid(condition: string): boolean {
  return has('leftUnsaid', condition) && has('denial', condition);
}

export function namesMishap(words: string, takesFaint: boolean): boolean {
  const isSerious = ({ from, to }: CueMatch): boolean => !isOnly('faintMishap', words.slice(from, to));
  if (has('allClear', words)) return false;
  return findAll('mishap', words, MAX_CUES).some((mishap) => takesFaint || isSerious(mishap));
}

/** "If there is no folder yet, create it" and "if unsure, pick the first" choose a way; nothing has gone wrong. */
function isRoutine(condition: string, response: string): boolean {
  if (has('recovery', response) || has('asking', response)) return false;
  if (has('doubt', condition)) return true;
  if (isOnly('otherCase', condition.trim())) return !has('mending', response);
  return has('existence', condition) && (opens('making', responseIn(response)) || closes('notYet', condition));
}

/** The more plainly a response is a remedy, the less plainly its condition needs to be a mishap. */
function isTrouble(condition: string, response: string, isPlainIf: boolean): boolean {
  const recovers = has('recovery', response);
  const mends = recovers || has('mending', response);
  if (isLeftUnsaid(condition)) return recovers || has('asking', response);
  if (isRoutine(condition, response)) return false;
  if (namesMishap(condition, isPlainIf || mends)) return true;
  return isPlainIf && !has('allClear', condition) && (has('retreat', response) || (mends && has('denial', condition)));
}

/** "If X fails, do Y", in either order. */
function supposesMishap(prose: string, next: string, { from, to }: CueMatch): boolean {
  if (isQuotedAt(prose, from)) return false;
  const isPlainIf = has('plainIf', prose.slice(from, to));
  const before = clauseBefore(prose, from);
  let [condition, rest] = firstClause(prose.slice(to, to + REACH));
  condition = prose.slice(from, to) + condition;
  // "If A, B or C fails": the condition runs on until the response starts.
  for (let more = 0; more < 2 && /^[,，]/.test(rest) && !opensResponse(rest); more++) {
    const [clause, after] = firstClause(rest.slice(1));
    if (!responds(after)) break;
    [condition, rest] = [`${condition},${clause}`, after];
  }
  if (has('embedding', before)) return false;
  const isAnswered = responds(rest) || (isPlainIf && before === '' && namesMishap(condition, false) && goesOn(rest));
  if (isAnswered && isTrouble(condition, rest, isPlainIf)) return true;
  if (isRoutine(condition, rest)) return false;
  if (before === '') return rest !== '' && responds(next) && namesMishap(condition, false) && !isLeftUnsaid(condition);
  // Not every verb is known, so before a plain "if" anything but a statement is taken for an order.
  const isResponse = isOrder(before) || has('recovery', before) || (isPlainIf && !has('statement', before));
  // "Retry if needed" names no mishap.
  const namesCause = has('mishap', condition) || has('denial', condition);
  return isResponse && namesCause && isTrouble(condition, before, isPlainIf);
}

const MAX_BARE_CONDITION = 40;

/** "X fails → Y", "X fails: Y", "X missing? Y" and "X 失败就 Y" need no "if". */
function leadsToResponse(prose: string, next: string, { from, to }: CueMatch): boolean {
  const [tail, rest] = firstClause(prose.slice(to, to + REACH));
  const before = clauseBefore(prose, from);
  if (has('embedding', before) || has('narration', before) || has('allClear', before + prose.slice(from, to) + tail))
    return false;
  if (opens('promptResponse', tail.trim()) && namesMishap(prose.slice(from, to), false)) return true;
  if (rest === '' || tail.length > MAX_BARE_CONDITION / 2) return false;
  const isMarked = arrow.test(rest) || opens('consequence', rest);
  const response = isMarked && bare(rest) === '' ? next : rest;
  if (isLeftUnsaid(before + prose.slice(from, to) + tail)) return has('asking', response);
  if (isRoutine(before + prose.slice(from, to) + tail, response)) return false;
  const [first] = firstClause(bare(response).slice(opens('consequence', response) ? 1 : 0));
  if (has('recovery', first)) return true;
  if (!namesMishap(prose.slice(from, to), has('mending', first))) return false;
  if (isMarked && !/^[?？]/.test(rest) && namesMishap(prose.slice(from, to), false) && goesOn(response)) return true;
  if (isMarked) return opensResponse(response) || /^\W{0,4}`/.test(response) || has('recovery', `${response} ${next}`);
  return tail === '' && before.length < MAX_BARE_CONDITION && opensResponse(rest) && has('mending', first);
}

/** Whether a sentence names a mishap, and it or the next one says what to do then. */
export function isFailureBranch(prose: string, next = ''): boolean {
  return (
    findAll('supposing', prose, MAX_CUES).some((cue) => supposesMishap(prose, next, cue)) ||
    findAll('mishap', prose, MAX_CUES).some(
      (cue) => !isQuotedAt(prose, cue.from) && leadsToResponse(prose, next, cue),
    ) ||
    findAll('fallback', prose, MAX_CUES).some(({ from }) => !isQuotedAt(prose, from))
  );
}
