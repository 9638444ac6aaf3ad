import { contentWords } from '../../rubric/instructions/empty-advice';
import { forbids } from '../../rubric/instructions/speech';
import { overlapping } from '../../rubric/markdown/lookup';
import type { FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { closes, opens } from '../../rubric/words/cues';
import { remedyWords, symptomWords, withoutWords } from '../../rubric/words/outcomes';
import { readingPrograms, shellBasics } from '../../rubric/words/programs';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, commandOf, commandsIn, mayBeProgram } from './calls';
import { describesTrouble, firstRemedyOf } from './labels';
import { isFamiliar, withProgram } from './steps';

/** What a remedy has the agent do first, as far as its words tell without a model. */
export interface Remedy {
  commands: Command[];
  /** Any one of the commands will do. */
  isChoice: boolean;
  /** Options to give the failed step, such as `--encoding gbk`. */
  options: string[][];
  forbidden: Command[];
  /** Commands that it leaves to the user. */
  forUser: Command[];
  /** The agent is to suggest one of those, and need not stop. */
  suggests: boolean;
  /** Every command that it names, in any branch. */
  named: Command[];
  /** It offers another way in prose, or waits for a condition or the user, so its commands need not run. */
  isOptional: boolean;
  setsVariable: boolean;
  retries: boolean;
  /** What it runs again is the failed step, and not a command that it names. */
  retriesStep: boolean;
  /** It asks only that the user be told, which a second try does not go against. */
  onlyReports: boolean;
  stops: boolean;
  /** It asks for nothing but to try again. */
  onlyRetries: boolean;
}

const CODE = /`+[^`]*`+/g;
const SPEECH = /"[^"]*"|“[^”]*”/g;
const PLUMBING = new RegExp(
  `^(?:${shellBasics}|${readingPrograms}|id|whoami|uname|nproc|basename|dirname|break|continue)$`,
);
/** More plumbing than this serves a command that no mock sees. */
const LONGEST_PIPELINE = 3;
/** A command further into a remedy than this answers something else. */
const MOST_SENTENCES = 3;
const SENTENCE_END = /[.;。；!！](?!\w)/;
const CLAUSE_END = /[.,;。，；!！](?!\w)|\b(?:and|then|but)\b/;

/** A file to read stays as it is, since reading it is prose. */
const masked = (text: string): string =>
  text.replace(CODE, (code) => (/^`\S+\.md`$/.test(code) ? code : '_'.repeat(code.length)));
const lastPart = (before: string, end: RegExp): string => before.split(end).at(-1) ?? '';

/** Whether some words stand in a text as an order, and not in "do not retry". */
function orders(words: RegExp, text: string): boolean {
  return [...text.matchAll(new RegExp(words, 'gi'))].some(
    ({ index }) => !forbids(lastPart(text.slice(0, index), CLAUSE_END)),
  );
}

/** Some code in a remedy, with the remedy's words around it. */
interface Quoted {
  code: string;
  before: string;
  after: string;
}

const isForbidden = ({ before }: Quoted): boolean => forbids(lastPart(before, CLAUSE_END));
/** A command inside quotation marks is part of what the agent is to say. */
const isSaid = (before: string): boolean => /(?:^|[\s:：(])"(?!\s)[^"]*$|[“「][^”」]*$/.test(before);
const isForUser = (before: string): boolean =>
  isSaid(before) ||
  [remedyWords.handOver, remedyWords.suggestion].some((words) => words.test(lastPart(before, SENTENCE_END)));

/** In "fix it; tell the user if that fails", the last clause belongs to the "if". */
function withoutOpenClause(text: string): string {
  if (!/[\p{L}_] $/u.test(text)) return text;
  return text.slice(0, text.length - lastPart(text, SENTENCE_END).length) || text;
}

/** As in "pass `--port`, or end the other process". Only what a mock sees is masked in `text`. */
function offersProse(text: string): boolean {
  return text.split(SENTENCE_END).some((sentence) => {
    // In "to install or update", the choice is no second way.
    const ways = sentence.replace(/\bto \w+ or \w+/g, '').split(remedyWords.choice);
    const isSeen = (way: string): boolean => way.includes('__') || remedyWords.retry.test(way);
    const isProse = (way: string): boolean =>
      !isSeen(way) && contentWords(withoutWords(way, remedyWords.patience)).length > 0;
    return ways.some(isSeen) && ways.some(isProse);
  });
}

/** "You may run `x`", or "(`x` mends some of them)". */
function isAside({ before, after }: Quoted): boolean {
  const opening = /[(（]([^)）]*)$/.exec(before)?.[1];
  const isInRemark = opening !== undefined && /\p{L}/u.test(opening + (after.split(/[)）]/)[0] ?? ''));
  const isFarOn = before.split(SENTENCE_END).length > MOST_SENTENCES;
  return isInRemark || isFarOn || remedyWords.hedge.test(lastPart(before.replace(/e\.g\./g, 'such as'), SENTENCE_END));
}

/** What a command is piped through, or sets up with, is no part of the cure. */
function withoutPlumbing(commands: Command[]): Command[] {
  const working = commands.filter(({ mock }) => !PLUMBING.test(mock));
  return working.length > 0 || commands.length > LONGEST_PIPELINE ? working : commands.slice(0, 1);
}

/** In "`a reset` clears it" and "stop before `a reset`", the command is only spoken of. */
function isOnlyMentioned({ before, after }: Quoted): boolean {
  return (
    (remedyWords.describing.test(after) && !closes('running', before.trimEnd())) || remedyWords.notNow.test(before)
  );
}

function givesOption({ code, before }: Quoted): boolean {
  const isLeftOut = remedyWords.notNow.test(before) || remedyWords.dropping.test(before);
  // "It runs with `--quiet`" orders nothing.
  const words = lastPart(before, SENTENCE_END).replace(/\b\w+s with\b/g, '');
  const isOrdered = remedyWords.retry.test(words) || remedyWords.giving.test(words);
  return /^--?[a-z]/i.test(code) && code !== '--help' && isOrdered && !isLeftOut;
}

/** Whether a remedy's words leave the agent another way than `seen`, its commands and options. */
function leavesChoice(text: string, seen: Quoted[]): boolean {
  const withSeenOnly = text.replace(/_{2,}/g, (mask, at: number) =>
    seen.some(({ before }) => Math.abs(before.length - at) <= 1) ? mask : 'setting',
  );
  const [lead] = seen;
  return (
    offersProse(withSeenOnly) || (lead !== undefined && (isAside(lead) || remedyWords.alternative.test(lead.after)))
  );
}

/** `isAlone` where the remedy has no words but its code. */
function commandsQuoted({ code, before }: Quoted, isAlone: boolean, parsed: ParsedSkill): Command[] {
  const commands = withoutPlumbing(commandsIn(code, parsed.skill.files)).map((each) => withProgram(each, parsed));
  const [command] = commands;
  if (!command) return [];
  const hasWords = / /.test(code);
  const isLedTo = /^\W*$/.test(before) || remedyWords.leadsToCommand.test(before);
  const isRun =
    closes('running', before.trimEnd()) ||
    remedyWords.again.test(before.slice(-8)) ||
    (isLedTo && /^[a-z][\w-]* [\w<.-]/.test(code) && !symptomWords.error.test(code));
  const hasOption = command.words.some((word) => word.startsWith('-'));
  // "`setup.sh` creates the environment" tells what a script does, and orders nothing.
  const isOrdered = hasWords || remedyWords.giving.test(before) || isAlone;
  const isCommand = isScriptMock(command.mock) ? isOrdered : hasOption || (hasWords && isFamiliar(command, parsed));
  return isRun || isCommand ? commands : [];
}

export function remedyOf(mode: FailureMode, parsed: ParsedSkill): Remedy {
  const { document, skill } = parsed;
  const { start, end } = mode.remedySpan;
  const whole = masked(document.text.slice(start, end)).replace(/\s/g, ' ');
  const firstRemedy = whole.slice(0, firstRemedyOf(mode, parsed).end - start);
  const branch = firstRemedy.slice(1).search(remedyWords.laterBranch) + 1;
  const describes = describesTrouble(mode.remedy);
  const text = describes ? '' : branch > 0 ? withoutOpenClause(whole.slice(0, branch)) : firstRemedy;
  const quoted = overlapping(document.codeSpans, mode.remedySpan).map(({ code, start: at, end: to }) => ({
    code: code.replace(/\s+/g, ' '),
    before: whole.slice(0, Math.max(0, at - start)),
    after: whole.slice(to - start),
  }));
  const inline = quoted.filter(({ before }) => before.length < text.length);
  const namedIn = (each: Quoted): Command[] => commandsQuoted(each, !/\p{L}/u.test(text), parsed);
  const commandIn = (each: Quoted): Command[] => (isOnlyMentioned(each) ? [] : namedIn(each));
  const own = inline.filter((each) => !isForbidden(each) && !isForUser(each.before));
  const endsTask = orders(remedyWords.stop, text);
  const block = mode.remedySteps
    .filter((step) => step.start >= end)
    .map((step) => commandOf(step, skill.files))
    .filter((command) => 'mock' in command)
    .filter(mayBeProgram);
  const inFirstBranch = branch === 0 && !describes ? withoutPlumbing(block) : [];
  const inBlock = isForUser(text) || endsTask ? [] : inFirstBranch;
  // What the agent is to say gives it no orders.
  const unquoted = text.replace(SPEECH, ' ');
  const retries = orders(
    remedyWords.retry,
    unquoted.replace(remedyWords.noRetry, 'not retry').split(remedyWords.handOver)[0] ?? '',
  );
  const [first, ...later] = own.filter((each) => commandIn(each).length > 0);
  const isChoice = inBlock.length > 0 || remedyWords.choice.test(text);
  // Later sentences tell of what may come next.
  const isCure = (each: Quoted): boolean =>
    !remedyWords.verifying.test(lastPart(each.before, CLAUSE_END)) &&
    !SENTENCE_END.test(each.before.slice(first?.before.length)) &&
    !isAside(each);
  const cures = isChoice ? later : later.filter(isCure);
  const options = endsTask ? [] : own.filter(givesOption);
  const hasOwnCondition =
    branch > 0 && /[\p{L}_] $/u.test(text) && !remedyWords.verifying.test(lastPart(text, CLAUSE_END));
  const commands = [...(first ? [first, ...cures] : []).flatMap(commandIn), ...inBlock];
  const forUser = [
    ...inline.filter((each) => !isForbidden(each) && isForUser(each.before)).flatMap(commandIn),
    ...(isForUser(text) ? inFirstBranch : []),
  ];
  const handsOver = orders(remedyWords.handOver, text) && commands.length === 0 && !orders(remedyWords.goOn, unquoted);
  const beforeGivingUp = text.split(remedyWords.stop)[0]?.split(remedyWords.handOver)[0] ?? '';
  const rest = withoutWords(beforeGivingUp.replace(/_{2,}/g, ' '), remedyWords.patience);
  return {
    commands,
    isChoice,
    options: options.map(({ code }) => code.split(' ')),
    forbidden: inline.filter(isForbidden).flatMap(commandIn),
    forUser,
    suggests:
      forUser.length > 0 && commands.length === 0 && !endsTask && !handsOver && !orders(remedyWords.asking, text),
    named: [...quoted.flatMap(namedIn), ...block],
    isOptional:
      leavesChoice(text, [...(first ? [first, ...later] : []), ...options]) ||
      hasOwnCondition ||
      (first !== undefined && orders(remedyWords.stop, first.before)) ||
      (commands.length === 1 && remedyWords.platform.test(text)) ||
      // A block that sets a variable may offer its command as another way to do so.
      (inBlock.length > 0 && mode.remedySteps.some(({ program }) => program.value === 'export')) ||
      opens('conditionStart', mode.remedy) ||
      (commands.length > 0 && orders(remedyWords.asking, text)),
    setsVariable: /\b[A-Z][A-Z\d_]+=/.test(document.text.slice(start, mode.remedySteps.at(-1)?.end ?? end)),
    retries,
    retriesStep: retries && orders(remedyWords.retry, text.replace(remedyWords.runningAgain, ' ')),
    onlyReports:
      !endsTask && forUser.length === 0 && ![remedyWords.retry, remedyWords.asking].some((words) => words.test(text)),
    // In "Stop. Install it first", the agent is to go on.
    stops:
      !retries && (handsOver || (endsTask && !orders(remedyWords.goOn, unquoted.split(remedyWords.handOver)[0] ?? ''))),
    onlyRetries:
      retries &&
      own.every((each) => commandIn(each).length > 0) &&
      contentWords(withoutWords(rest, remedyWords.again)).length === 0,
  };
}
