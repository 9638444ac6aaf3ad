import { posix } from 'node:path';
import { contentWords } from '../../rubric/instructions/empty-advice';
import { isOrder, wordCount } from '../../rubric/instructions/speech';
import type { Passage } from '../../rubric/markdown/document';
import { describes, type FailureMode, failureModesOf } from '../../rubric/model/failure-modes';
import { fallibleStepsOf, type StepFailure } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { find, has } from '../../rubric/words/cues';
import { labelWords, symptomWords } from '../../rubric/words/outcomes';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, commandsIn } from './calls';
import { isReallyRun, stepAbove, stepForCure, stepMeant, stepNamed } from './failing-step';
import { passageOf } from './labels';
import type { Remedy } from './remedy';
import { isFamiliar } from './steps';

/** A failure as the agent is to meet it. */
export interface Symptom {
  step: Command;
  exit: number;
  message: string;
}

export const NOT_FOUND = 127;
const QUOTATION = /"([^"]{3,})"|“([^”]{2,})”|「([^」]{2,})」/g;
const ERROR_CODE = /^[A-Z][A-Z_\d]{3,}$|^(?:HTTP )?\d{3}$/;
const READS_AS_MESSAGE = /\w\W*\s\W*\w|[\u4e00-\u9fff]/;
const NO_SUCH_PROGRAM = /([\w-]+): (?:command )?not found/;
const MOST_WORDS_LISTED = 20;
const MOST_WORDS_OF_MESSAGE = 12;
const MOST_WORDS_OF_OUTCOME = 4;

const namesError = (text: string): boolean => symptomWords.failing.test(text) || symptomWords.error.test(text);

/** The known failure that a mode speaks of. Its exit code counts for more than its words. */
function failureMeant(mode: FailureMode, failures: StepFailure[]): StepFailure | undefined {
  const coded = failures.filter(({ code }) => code !== undefined && mode.exitCodes.includes(code));
  const isQuoted = ({ message = '' }: StepFailure): boolean =>
    mode.symptomCode.some((code) => /\s/.test(code) && message.includes(code));
  // The script's own name fits every one of its failures.
  const words = mode.step?.script ? mode.symptom.replaceAll(mode.step.name, '') : mode.symptom;
  // Many things are "not found", and few of them are the program.
  const isDescribed = (failure: StepFailure): boolean => failure.code !== NOT_FOUND && describes(words, failure);
  const pool = mode.exitCodes.length > 0 ? coded : failures;
  return pool.find(isQuoted) ?? pool.find(isDescribed) ?? coded[0];
}

/** What a symptom quotes, but for commands and exit codes. */
function quotationsIn(mode: FailureMode, prose: string, parsed: ParsedSkill): string[] {
  const isExitCode = (code: string): boolean => mode.exitCodes.includes(Number(code.replace(/^exit\D*/i, '')));
  const isCommand = (code: string): boolean =>
    !namesError(code) && commandsIn(code, parsed.skill.files).some((command) => isFamiliar(command, parsed));
  return [
    ...mode.symptomCode.filter((code) => !stepNamed(code, parsed) && !isExitCode(code) && !isCommand(code)),
    ...[...prose.matchAll(QUOTATION)].map((match) => match.slice(1).join('')),
  ];
}

/** Troubleshooting lists symptoms with no "if", and there any sign of trouble is a failure. */
function isListed({ symptom }: FailureMode): boolean {
  return (
    !has('conditionStart', symptom) &&
    !isOrder(symptom) &&
    wordCount(symptom) <= MOST_WORDS_LISTED &&
    symptomWords.trouble.test(symptom)
  );
}

/** As in "If missing" or "If there is no profile", just after the command that shows it. */
function isOutcome({ symptom }: FailureMode): boolean {
  const isBad = [symptomWords.trouble, symptomWords.error].some((words) => words.test(symptom));
  return isBad && contentWords(symptom).length <= MOST_WORDS_OF_OUTCOME;
}

/** The symptom as a message: without its "if", and without the cause that a table gives beside it. */
function wordsOf({ symptom }: FailureMode, passage?: Passage): string {
  const condition = find('conditionStart', symptom);
  const words =
    passage?.row && wordCount(passage.text) > 1
      ? passage.text
      : symptom.slice(condition?.from === 0 ? condition.to : 0);
  return words
    .replace(labelWords.symptom, '')
    .replace(/`|[:：]$/g, '')
    .trim();
}

/** Absent where the symptom is no failure of a command. */
export function symptomOf(mode: FailureMode, remedy: Remedy, parsed: ParsedSkill): Symptom | undefined {
  const prose = mode.symptom.replace(/`[^`]*`/g, ' ');
  if (symptomWords.request.test(prose)) return undefined;
  const quoted = quotationsIn(mode, prose, parsed);
  const isNamed = mode.symptomCode.some((code) => stepNamed(code, parsed));
  const hasCure = [remedy.commands, remedy.forUser, remedy.options].some((each) => each.length > 0);
  const isPrinted = symptomWords.printing.test(prose) || namesError(prose);
  const said =
    quoted.find(namesError) ??
    quoted.find((words) => ERROR_CODE.test(words) || (isPrinted && READS_AS_MESSAGE.test(words))) ??
    quoted.find((words) => symptomWords.trouble.test(words) || (isPrinted && isNamed && /^\w+$/.test(words)));
  const lacking = NO_SUCH_PROGRAM.exec(mode.symptom.replaceAll('`', ''));
  const absent = lacking && stepNamed(lacking[1] ?? '', parsed);
  if (absent && !isScriptMock(absent.mock))
    return { step: { mock: absent.mock, words: [] }, exit: NOT_FOUND, message: lacking[0] };
  const above = hasCure && !isNamed && isOutcome(mode) ? stepAbove(mode, parsed) : undefined;
  const tellsOfError =
    namesError(mode.symptom) ||
    (hasCure && (isListed(mode) || above !== undefined || (isPrinted && said !== undefined)));
  const step =
    (has('conditionStart', mode.symptom) && !said ? above : undefined) ??
    stepMeant(mode, parsed) ??
    (tellsOfError && (hasCure || said) ? stepForCure(mode, remedy, parsed) : undefined);
  if (!step || !isReallyRun(step, parsed)) return undefined;
  const name = posix.basename(step.mock);
  const isAboutProgram =
    [...mode.symptomCode, ...prose.split(/[^\w-]/)].includes(name) ||
    step.words.some((word) => /^-*version$/.test(word));
  const isAbsent = symptomWords.absent.test(prose) && isAboutProgram;
  if (isAbsent && quoted.length === 0 && !isScriptMock(step.mock))
    return { step: { mock: name, words: [] }, exit: NOT_FOUND, message: `${name}: command not found` };
  const known = fallibleStepsOf(parsed).find((each) => each.name === mode.step?.name && each.name.startsWith(name));
  const failures = known?.failures ?? [];
  const meant = failureMeant(mode, failures);
  const isPlainFailure = symptomWords.failing.test(prose);
  const isFailure = isPlainFailure || (tellsOfError && (isNamed || hasCure || symptomWords.printing.test(prose)));
  if (!meant && mode.exitCodes.length === 0 && !said && !isFailure) return undefined;
  // A failure that another line answers would call for that line's remedy.
  const isFree = (failure: StepFailure): boolean =>
    failure.code !== NOT_FOUND && failureModesOf(parsed).every((other) => failureMeant(other, failures) !== failure);
  const saysOnlyThatItFails = contentWords(prose.replace(symptomWords.failing, ' ')).length <= 1;
  const isUnspecific = isPlainFailure && saysOnlyThatItFails && quoted.length === 0 && mode.exitCodes.length === 0;
  const failure = meant ?? (isUnspecific ? failures.find(isFree) : undefined);
  const printed = failure?.message?.replaceAll('…', '...');
  const inWords = wordsOf(mode, passageOf(mode, parsed));
  const exit = mode.exitCodes.find((code) => code > 0 && code < 256) ?? failure?.code;
  const message = printed && (!said || printed.includes(said)) ? printed : said;
  if (message && /\p{L}{2}|\d{3}/u.test(message)) return { step, exit: exit ?? 1, message };
  if (isUnspecific && /fail|失败/i.test(prose)) return { step, exit: exit ?? 1, message: `Error: ${name} failed` };
  if (step === above && wordCount(inWords) <= 1) return { step, exit: 1, message: `${name}: not found` };
  // A long condition tells of the task, and a bare "Error:" of nothing.
  const words = wordCount(inWords);
  const isMessage = words > 1 ? words <= MOST_WORDS_OF_MESSAGE : /\w(?:Error|Exception)|timeout|超时/i.test(inWords);
  return exit || isMessage ? { step, exit: exit ?? 1, message: inWords } : undefined;
}
