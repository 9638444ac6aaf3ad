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
import { stepAbove, stepForCure, stepMeant, stepNamed } from './failing-step';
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
const READS_AS_MESSAGE = /\s|Error|^[A-Z_]{4,}$|^\d{3}$|[\u4e00-\u9fff]/;
const NO_SUCH_PROGRAM = /([\w-]+): (?:command )?not found/;
const MOST_WORDS_LISTED = 20;
const MOST_WORDS_OF_OUTCOME = 4;

const namesError = (text: string): boolean => symptomWords.failing.test(text) || symptomWords.error.test(text);

/** The known failure that a mode speaks of. Its exit code counts for more than its words. */
function failureMeant(mode: FailureMode, failures: StepFailure[]): StepFailure | undefined {
  const coded = failures.filter(({ code }) => code !== undefined && mode.exitCodes.includes(code));
  const isQuoted = ({ message = '' }: StepFailure): boolean =>
    mode.symptomCode.some((code) => /\s/.test(code) && message.includes(code));
  // Many things are "not found", and few of them are the program.
  const isDescribed = (failure: StepFailure): boolean => failure.code !== NOT_FOUND && describes(mode.symptom, failure);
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
  const said =
    quoted.find(namesError) ??
    quoted.find((words) => READS_AS_MESSAGE.test(words) || symptomWords.printing.test(prose));
  const lacking = NO_SUCH_PROGRAM.exec(mode.symptom.replaceAll('`', ''));
  const absent = lacking && stepNamed(lacking[1] ?? '', parsed);
  if (absent && !isScriptMock(absent.mock))
    return { step: { mock: absent.mock, words: [] }, exit: NOT_FOUND, message: lacking[0] };
  const above = hasCure && !isNamed && isOutcome(mode) ? stepAbove(mode, parsed) : undefined;
  const tellsOfError = namesError(mode.symptom) || (hasCure && (isListed(mode) || above !== undefined));
  const step =
    (has('conditionStart', mode.symptom) && !said ? above : undefined) ??
    stepMeant(mode, parsed) ??
    (tellsOfError && (hasCure || said) ? stepForCure(mode, remedy, parsed) : undefined);
  if (!step) return undefined;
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
  const inWords =
    isUnspecific && /fail|失败/i.test(prose) ? `Error: ${name} failed` : wordsOf(mode, passageOf(mode, parsed));
  return {
    step,
    exit: mode.exitCodes.find((code) => code > 0 && code < 256) ?? failure?.code ?? 1,
    message: printed && (!said || printed.includes(said)) ? printed : (said ?? inWords),
  };
}
