import { contentWords } from '../../rubric/instructions/empty-advice';
import { forbids } from '../../rubric/instructions/speech';
import { overlapping } from '../../rubric/markdown/lookup';
import type { FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { closes } from '../../rubric/words/cues';
import { remedyWords, withoutWords } from '../../rubric/words/outcomes';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, commandOf, isKnownProgram, mayBeProgram, parseCommand } from './calls';
import { stepsOf } from './steps';

/** What a remedy has the agent do first, as far as its words tell without a model. */
export interface Remedy {
  commands: Command[];
  /** Any one of the commands will do. */
  isChoice: boolean;
  /** Options to give the failed step, such as `--encoding gbk`. */
  options: string[];
  forbidden: Command[];
  retries: boolean;
  stops: boolean;
  /** It asks for nothing but to try again. */
  onlyRetries: boolean;
}

const CODE = /`+[^`]*`+/g;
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

export function remedyOf(mode: FailureMode, parsed: ParsedSkill): Remedy {
  const { document, skill } = parsed;
  const { start, end } = mode.remedySpan;
  const whole = masked(document.text.slice(start, end)).replace(/\s/g, ' ');
  const branch = whole.slice(1).search(remedyWords.laterBranch) + 1;
  const text = branch > 0 ? whole.slice(0, branch) : whole;
  const spans = overlapping(document.codeSpans, { start, end: start + text.length });
  const inline = spans.map(({ code, start: at }) => ({ code, before: text.slice(0, Math.max(0, at - start)) }));
  const isForbidden = ({ before }: { before: string }): boolean => forbids(lastPart(before, CLAUSE_END));
  const isForUser = (before: string): boolean =>
    [remedyWords.handOver, remedyWords.suggestion].some((words) => words.test(lastPart(before, SENTENCE_END)));
  const commandIn = ({ code, before }: (typeof inline)[number]): Command[] => {
    const command = parseCommand(code, skill.files);
    if ('reason' in command || !mayBeProgram(command)) return [];
    const isRun =
      closes('running', before.trimEnd()) ||
      remedyWords.again.test(before.slice(-8)) ||
      (/^\W*$/.test(before) && / /.test(code) && /^[a-z]/.test(code));
    const isFamiliar = isKnownProgram(command) || stepsOf(parsed).some(({ mock }) => mock === command.mock);
    const hasOption = command.words.some((word) => word.startsWith('-'));
    // "`setup.sh` creates the environment" tells what a script does, and orders nothing.
    const isOrdered = / /.test(code) || remedyWords.giving.test(before) || !/\p{L}/u.test(text);
    return (isScriptMock(command.mock) && isOrdered) || isRun || hasOption || (isFamiliar && / /.test(code))
      ? [command]
      : [];
  };
  const own = inline.filter((each) => !isForbidden(each) && !isForUser(each.before));
  const endsTask = orders(remedyWords.stop, text);
  const inBlock = mode.remedySteps
    .filter((step) => step.start >= end && branch === 0 && !isForUser(text) && !endsTask)
    .map((step) => commandOf(step, skill.files))
    .filter((command) => 'mock' in command)
    .filter(mayBeProgram);
  const retries = orders(remedyWords.retry, text.split(remedyWords.handOver)[0] ?? '');
  const commands = [...own.flatMap(commandIn), ...inBlock];
  const handsOver = orders(remedyWords.handOver, text) && commands.length === 0 && !orders(remedyWords.goOn, text);
  const beforeGivingUp = text.split(remedyWords.stop)[0]?.split(remedyWords.handOver)[0] ?? '';
  const rest = withoutWords(beforeGivingUp.replace(/_{2,}/g, ' '), remedyWords.patience);
  return {
    commands,
    isChoice: inBlock.length > 0 || remedyWords.choice.test(text),
    options: own.flatMap(({ code, before }) =>
      /^--?[a-z]/i.test(code) && (retries || remedyWords.giving.test(before)) ? code.split(' ') : [],
    ),
    forbidden: inline.filter(isForbidden).flatMap(commandIn),
    retries,
    stops: !retries && (endsTask || handsOver),
    onlyRetries:
      retries &&
      own.every((each) => commandIn(each).length > 0) &&
      contentWords(withoutWords(rest, remedyWords.again)).length === 0,
  };
}
