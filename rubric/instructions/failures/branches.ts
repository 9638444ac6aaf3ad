import { type Exception, isExcepted } from '../../exceptions';
import { memoize } from '../../memoize';
import { type CueMatch, find, findAll, has, isOnly, opens, opensOrder } from '../../words/cues';
import { isQuotedAt } from '../quotation';
import { bare, isOrder } from '../speech';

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

/** Not every verb is known, so after a plain failure anything but a statement is taken for a response. */
function goesOn(rest: string): boolean {
  const [first] = firstClause(responseIn(rest));
  return first.length > 1 && !has('statement', first) && !has('narration', first) && !opens('subject', first);
}

/** A default for what the user left unsaid is no failure. */
function isLeftUnsaid(condition: string): boolean {
  return has('leftUnsaid', condition) && has('denial', condition);
}

export function namesFailure(words: string, allowsWeak: boolean): boolean {
  const isSerious = ({ from, to }: CueMatch): boolean => !isOnly('weakFailure', words.slice(from, to));
  if (has('noFailure', words)) return false;
  return findAll('failure', words, MAX_CUES).some((failure) => allowsWeak || isSerious(failure));
}

interface Branch {
  condition: string;
  response: string;
}

/** Branches that choose a way, where nothing has gone wrong. */
export const routineBranches: Exception<Branch>[] = [
  {
    name: 'a default under doubt',
    example: 'If unsure, take the later date.',
    test: ({ condition }) => has('doubt', condition),
  },
  {
    name: 'the work that the task is for',
    example: 'If a page breaks the house style, tidy it.',
    test: ({ condition }) => has('houseRule', condition),
  },
  {
    name: 'a size that the task provides for',
    example: 'If the table exceeds 50 rows, split it.',
    test: ({ condition }) => has('threshold', condition),
  },
  {
    name: 'the other side of a check',
    example: 'See whether the sheet is sorted. If not, sort it.',
    test: ({ condition, response }) => isOnly('ifNot', condition.trim()) && !has('repair', response),
  },
  {
    name: 'a default',
    example: 'If no earlier total exists, start at zero.',
    test: ({ response }) => has('byDefault', response),
  },
  {
    name: 'making what is not there yet',
    example: 'If the folder does not exist, create it.',
    test: ({ condition, response }) => has('existence', condition) && opens('making', responseIn(response)),
  },
];

function isRoutine(condition: string, response: string): boolean {
  return !has('recovery', response) && !has('asking', response) && isExcepted(routineBranches, { condition, response });
}

/** The more plainly a response is a remedy, the less plainly its condition needs to be a failure. */
function isTrouble(condition: string, response: string, isPlainIf: boolean): boolean {
  const recovers = has('recovery', response);
  const repairs = recovers || has('repair', response);
  if (isLeftUnsaid(condition)) return recovers || has('asking', response);
  if (isRoutine(condition, response)) return false;
  if (namesFailure(condition, isPlainIf || repairs)) return true;
  return (
    isPlainIf &&
    !has('noFailure', condition) &&
    (has('sureRecovery', response) || (repairs && has('denial', condition)))
  );
}

/** "If X fails, do Y", in either order. */
function isConditionalBranch(prose: string, next: string, { from, to }: CueMatch): boolean {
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
  const isAnswered = responds(rest) || (isPlainIf && before === '' && namesFailure(condition, false) && goesOn(rest));
  if (isAnswered && isTrouble(condition, rest, isPlainIf)) return true;
  if (isRoutine(condition, rest)) return false;
  if (before === '') return rest !== '' && responds(next) && namesFailure(condition, false) && !isLeftUnsaid(condition);
  // Not every verb is known, so before a plain "if" anything but a statement is taken for an order.
  const isResponse = isOrder(before) || has('recovery', before) || (isPlainIf && !has('statement', before));
  // "Retry if needed" names no failure.
  const namesCause = has('failure', condition) || has('denial', condition);
  return isResponse && namesCause && isTrouble(condition, before, isPlainIf);
}

const MAX_BARE_CONDITION = 40;

/** "X fails → Y", "X fails: Y", "X missing? Y" and "X 失败就 Y" need no "if". */
function leadsToResponse(prose: string, next: string, { from, to }: CueMatch): boolean {
  const [tail, rest] = firstClause(prose.slice(to, to + REACH));
  const before = clauseBefore(prose, from);
  if (has('embedding', before) || has('narration', before) || has('noFailure', before + prose.slice(from, to) + tail))
    return false;
  if (opens('promptResponse', tail.trim()) && namesFailure(prose.slice(from, to), false)) return true;
  if (rest === '' || tail.length > MAX_BARE_CONDITION / 2) return false;
  const isMarked = arrow.test(rest) || opens('consequence', rest);
  const response = isMarked && bare(rest) === '' ? next : rest;
  if (isLeftUnsaid(before + prose.slice(from, to) + tail)) return has('asking', response);
  if (isRoutine(before + prose.slice(from, to) + tail, response)) return false;
  const [first] = firstClause(responseIn(response));
  if (has('recovery', first)) return true;
  if (!namesFailure(prose.slice(from, to), has('repair', first))) return false;
  if (isMarked && !/^[?？]/.test(rest) && namesFailure(prose.slice(from, to), false) && goesOn(response)) return true;
  if (isMarked) return opensResponse(response) || /^\W{0,4}`/.test(response) || has('recovery', `${response} ${next}`);
  return tail === '' && before.length < MAX_BARE_CONDITION && opensResponse(rest) && has('repair', first);
}

/** "The push may be rejected. In that case, pull." and "Exit code 3 means that it is offline; use the spare." */
function isToldThenAnswered(prose: string, next: string): boolean {
  if (opens('inThatCase', next))
    return namesFailure(prose, false) && responds(next.slice(find('inThatCase', next)?.to));
  const meaning = find('meaning', prose);
  if (!meaning || !namesFailure(prose.slice(0, meaning.from), false)) return false;
  return responds(/[:;：；—](.*)/.exec(prose.slice(meaning.to))?.[1] ?? '') || opensResponse(next);
}

/** "Recover from a rejected push by pulling first." */
function isHandledBy(prose: string): boolean {
  const [, what = ''] = /^(?:handle|recover from) (an? .{1,60}?) (?:by|with) \S/i.exec(bare(prose)) ?? [];
  return what !== '' && namesFailure(what, false);
}

/** Takes a sentence and the next one, on two lines. */
const holdsBranch = memoize(50_000, (lines) => {
  const [prose = '', next = ''] = lines.split('\n');
  return (
    findAll('conditionStart', prose, MAX_CUES).some((cue) => isConditionalBranch(prose, next, cue)) ||
    findAll('failure', prose, MAX_CUES).some((cue) => !isQuotedAt(prose, cue.from) && leadsToResponse(prose, next, cue))
  );
});

/** Whether a sentence names a failure, and it or the next one says what to do then. */
export function isFailureBranch(prose: string, next = ''): boolean {
  return (
    ((has('conditionStart', prose) || has('failure', prose)) && holdsBranch(`${prose}\n${next}`)) ||
    isToldThenAnswered(prose, next) ||
    isHandledBy(prose) ||
    findAll('fallback', prose, MAX_CUES).some(({ from }) => !isQuotedAt(prose, from))
  );
}
