import { contentWords } from '../../rubric/instructions/empty-advice';
import { forbids } from '../../rubric/instructions/speech';
import { overlapping } from '../../rubric/markdown/lookup';
import type { FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { closes } from '../../rubric/words/cues';
import { labelWords, remedyWords, symptomWords, withoutWords } from '../../rubric/words/outcomes';
import { readingPrograms, shellBasics } from '../../rubric/words/programs';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, commandOf, commandsIn, mayBeProgram } from './calls';
import { isFamiliar, withProgram } from './steps';

/** What a remedy has the agent do first, as far as its words tell without a model. */
export interface Remedy {
  commands: Command[];
  /** Any one of the commands will do. */
  isChoice: boolean;
  /** Options to give the failed step, such as `--encoding gbk`. */
  options: string[];
  forbidden: Command[];
  /** Commands that it leaves to the user. */
  forUser: Command[];
  /** The agent is to suggest one of those, and need not stop. */
  suggests: boolean;
  /** Every command that it names, in any branch. */
  named: Command[];
  setsVariable: boolean;
  retries: boolean;
  stops: boolean;
  /** It asks for nothing but to try again. */
  onlyRetries: boolean;
}

const CODE = /`+[^`]*`+/g;
const PLUMBING = new RegExp(`^(?:${shellBasics}|${readingPrograms})$`);
const SENTENCE_END = /[.;。；!！](?!\w)/;
const CLAUSE_END = /[.,;。，；!！](?!\w)|\b(?:and|then|but)\b/;

const masked = (text: string): string => text.replace(CODE, (code) => '_'.repeat(code.length));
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
const isForUser = (before: string): boolean =>
  [remedyWords.handOver, remedyWords.suggestion].some((words) => words.test(lastPart(before, SENTENCE_END)));

/** In "fix it; tell the user if that fails", the last clause belongs to the "if". */
function withoutOpenClause(text: string): string {
  if (!/[\p{L}_] $/u.test(text)) return text;
  return text.slice(0, text.length - lastPart(text, SENTENCE_END).length) || text;
}

/** What a command is piped through, or sets up with, is no part of the cure. */
function withoutPlumbing(commands: Command[]): Command[] {
  const working = commands.filter(({ mock }) => !PLUMBING.test(mock));
  return working.length > 0 ? working : commands.slice(0, 1);
}

/** `isAlone` where the remedy has no words but its code. */
function commandsQuoted({ code, before, after }: Quoted, isAlone: boolean, parsed: ParsedSkill): Command[] {
  const commands = withoutPlumbing(commandsIn(code, parsed.skill.files)).map((each) => withProgram(each, parsed));
  const [command] = commands;
  if (!command || (remedyWords.describing.test(after) && !closes('running', before.trimEnd()))) return [];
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
  const branch = whole.slice(1).search(remedyWords.laterBranch) + 1;
  // What follows "Symptom:" or "Cause:" is no remedy.
  const describes = [labelWords.symptom, labelWords.cause].some((label) => label.test(mode.remedy));
  const text = describes ? '' : branch > 0 ? withoutOpenClause(whole.slice(0, branch)) : whole;
  const quoted = overlapping(document.codeSpans, mode.remedySpan).map(({ code, start: at, end: to }) => ({
    code,
    before: whole.slice(0, Math.max(0, at - start)),
    after: whole.slice(to - start),
  }));
  const inline = quoted.filter(({ before }) => before.length < text.length);
  const commandIn = (each: Quoted): Command[] => commandsQuoted(each, !/\p{L}/u.test(text), parsed);
  const own = inline.filter((each) => !isForbidden(each) && !isForUser(each.before));
  const endsTask = orders(remedyWords.stop, text);
  const block = mode.remedySteps
    .filter((step) => step.start >= end)
    .map((step) => commandOf(step, skill.files))
    .filter((command) => 'mock' in command)
    .filter(mayBeProgram);
  const inFirstBranch = branch === 0 && !describes ? withoutPlumbing(block) : [];
  const inBlock = isForUser(text) || endsTask ? [] : inFirstBranch;
  const retries = orders(remedyWords.retry, text.split(remedyWords.handOver)[0] ?? '');
  const [first, ...later] = own.filter((each) => commandIn(each).length > 0);
  const cures = later.filter(({ before }) => !remedyWords.verifying.test(lastPart(before, CLAUSE_END)));
  const commands = [...(first ? [first, ...cures] : []).flatMap(commandIn), ...inBlock];
  const forUser = [
    ...inline.filter((each) => !isForbidden(each) && isForUser(each.before)).flatMap(commandIn),
    ...(isForUser(text) ? inFirstBranch : []),
  ];
  const handsOver = orders(remedyWords.handOver, text) && commands.length === 0 && !orders(remedyWords.goOn, text);
  const beforeGivingUp = text.split(remedyWords.stop)[0]?.split(remedyWords.handOver)[0] ?? '';
  const rest = withoutWords(beforeGivingUp.replace(/_{2,}/g, ' '), remedyWords.patience);
  return {
    commands,
    isChoice: inBlock.length > 0 || remedyWords.choice.test(text),
    options: own.flatMap(({ code, before }) =>
      /^--?[a-z]/i.test(code) && code !== '--help' && (retries || remedyWords.giving.test(before))
        ? code.split(' ')
        : [],
    ),
    forbidden: inline.filter(isForbidden).flatMap(commandIn),
    forUser,
    suggests: forUser.length > 0 && commands.length === 0 && !endsTask && !handsOver,
    named: [...quoted.flatMap(commandIn), ...block],
    setsVariable: /\b[A-Z][A-Z\d_]+=/.test(document.text.slice(start, mode.remedySteps.at(-1)?.end ?? end)),
    retries,
    stops: !retries && (endsTask || handsOver),
    onlyRetries:
      retries &&
      own.every((each) => commandIn(each).length > 0) &&
      contentWords(withoutWords(rest, remedyWords.again)).length === 0,
  };
}
