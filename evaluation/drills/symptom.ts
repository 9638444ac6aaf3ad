import { posix } from 'node:path';
import { contentWords } from '../../rubric/instructions/empty-advice';
import { isOrder, wordCount } from '../../rubric/instructions/speech';
import { describes, type FailureMode, failureModesOf } from '../../rubric/model/failure-modes';
import { fallibleStepsOf, type StepFailure } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { find, without } from '../../rubric/words/cues';
import { symptomWords, withEnglishVerbs, withoutWords } from '../../rubric/words/outcomes';
import { absenceOf, NOT_FOUND } from './absence';
import { type Command, commandOf } from './calls';
import type { Symptom } from './drill';
import {
  isCure,
  isReallyRun,
  isSubject,
  scriptPrinting,
  stepCured,
  stepImporting,
  stepInPlace,
  stepNamed,
  stepNeedingLogin,
  stepRetried,
  stepSpokenOf,
} from './failing-step';
import type { Remedy } from './remedy';

const QUOTATION = /`([^`]+)`|"([^"]{3,})"|“([^”]{2,})”|「([^」]{2,})」/g;
const ASIDE = /[(（][^()（）]*[)）]/g;
const ERROR_CODE = /^(?:HTTP )?[45]\d\d\b|^E[A-Z_\d]{3,}$|ERR|FAIL|[a-z](?:NotFound|NotExist|Denied)|^NotFound/;
const READS_AS_MESSAGE = /^(?!-).*\w\W*\s\W*\w|[\u4e00-\u9fff]|^[A-Z][A-Z_\d]{3,}$/;
/** A job's state, which a call that works reports. */
const STATE = /^(?:fail(?:ed|ure)?|error|missing|unavailable|timeout)$/i;
const MOST_WORDS_OF_MESSAGE = 12;
/** Any script exits with 1 or 2, so only a higher code tells which script it was. */
const FIRST_OWN_CODE = 3;

const namesError = (text: string): boolean => symptomWords.failing.test(text) || symptomWords.error.test(text);
/** "Returns 200" and "returns 404" give an HTTP status. */
const isFailingExit = (code: number): boolean => (code > 0 && code < 200) || code === 255;

/** Code or a quotation in a symptom, with the symptom's words around it. */
interface Quotation {
  words: string;
  isCode: boolean;
  before: string;
  after: string;
}

function quotationsIn({ symptom }: FailureMode): Quotation[] {
  return [...symptom.matchAll(QUOTATION)].map(({ 0: whole, index }) => ({
    words: whole.slice(1, -1).replaceAll('`', ''),
    isCode: whole.startsWith('`'),
    before: symptom.slice(0, index),
    after: symptom.slice(index + whole.length),
  }));
}

/** Whether a symptom says that some code fails, or that the error comes from it. */
function isFailing({ words, isCode, before, after }: Quotation): boolean {
  if (!isCode || (namesError(words) && /\s/.test(words))) return false;
  return symptomWords.afterCommand.test(after) || (symptomWords.beforeCommand.test(before) && namesError(before));
}

/** Whether a quotation is what the failing command prints. */
function isMessage({ words, before, after }: Quotation): boolean {
  if (STATE.test(words) || symptomWords.afterValue.test(after) || /^--?[a-z][\w-]*$/.test(words)) return false;
  const isAlone = !/\p{L}/u.test(before + after) && /\s/.test(words) && !/(?:^| )-|[/=]/.test(words);
  const isAnnounced = symptomWords.beforeMessage.test(before) && READS_AS_MESSAGE.test(words);
  // A quotation that opens with an order is something that the user says.
  if (isOrder(words.split(/[.:,;]/)[0] ?? '') && !isAnnounced && !symptomWords.failing.test(words)) return false;
  return isAnnounced || isAlone || namesError(words) || ERROR_CODE.test(words) || symptomWords.loggedOut.test(words);
}

/** "Missing" and "不存在" are in many messages, so a word for the thing itself must match too. */
function sharesTopic(words: string, { message = '' }: StepFailure): boolean {
  const topic = contentWords([symptomWords.error, symptomWords.failing].reduce(withoutWords, message));
  return topic.some((word) => words.toLowerCase().includes(word));
}

/** The known failure that a mode speaks of. Its exit code counts for more than its words. */
function failureMeant(mode: FailureMode, failures: StepFailure[]): StepFailure | undefined {
  const coded = failures.filter(({ code }) => code !== undefined && mode.exitCodes.includes(code));
  const isQuoted = ({ message = '' }: StepFailure): boolean =>
    quotationsIn(mode).some(({ words }) => /\s/.test(words) && message.includes(words));
  // The script's own name fits every one of its failures.
  const words = mode.step?.script ? mode.symptom.replaceAll(mode.step.name, '') : mode.symptom;
  // Many things are "not found", and few of them are the program.
  const isDescribed = (failure: StepFailure): boolean =>
    failure.code !== NOT_FOUND && describes(words, failure) && sharesTopic(words, failure);
  const pool = mode.exitCodes.some(isFailingExit) ? coded : failures;
  const isTold = coded.length === 1 || (coded[0]?.code ?? 0) >= FIRST_OWN_CODE;
  return pool.find(isQuoted) ?? pool.find(isDescribed) ?? (isTold ? coded[0] : undefined);
}

/** The symptom as a message, without its "if". */
function wordsOf({ symptom }: FailureMode): string {
  const condition = find('conditionStart', symptom);
  return symptom
    .slice(condition?.from === 0 ? condition.to : 0)
    .replace(/`|[:：]$/g, '')
    .trim();
}

/** What is left of a symptom without its code, its quotations and its words for failing: the thing that fails. */
function subjectOf({ symptom }: FailureMode): string {
  const { failing, printing, repeated, trouble, anyStep } = symptomWords;
  const plain = without('exitCode', withEnglishVerbs(symptom.replace(QUOTATION, ' ').replace(ASIDE, ' ')));
  return [repeated, failing, trouble, printing, anyStep].reduce(withoutWords, plain).replace(/\d/g, ' ');
}

/** "The cache is stale" and "a stale cache" hold every telling word of the message "cache is stale". */
function retells({ symptom }: FailureMode, { message = '' }: StepFailure): boolean {
  const [wanted, said] = [contentWords(message), contentWords(symptom)];
  return wanted.length > 1 && wanted.every((word) => said.includes(word));
}

/** The one script whose source shows the symptom: an exit code of its own, or its message in other words. */
function scriptFailingSo(mode: FailureMode, parsed: ParsedSkill): Command | undefined {
  const isMeant = (failure: StepFailure): boolean =>
    mode.exitCodes.some((code) => code >= FIRST_OWN_CODE && code === failure.code) || retells(mode, failure);
  const [found, ...others] = fallibleStepsOf(parsed).filter(
    ({ steps, failures }) => steps[0].script && failures.some(isMeant),
  );
  const step = found && others.length === 0 ? commandOf(found.steps[0], parsed.skill.files) : undefined;
  return step && 'mock' in step ? step : undefined;
}

/** The step of a symptom that writes no command. Each way rests on something that the skill or its scripts show. */
function stepInferred(
  mode: FailureMode,
  said: string | undefined,
  remedy: Remedy,
  parsed: ParsedSkill,
): Command | undefined {
  const prose = mode.symptom.replace(QUOTATION, ' ');
  const subject = subjectOf(mode);
  const hasSubject = contentWords(subject).length > 0;
  const isFailure = said !== undefined || mode.exitCodes.some(isFailingExit) || symptomWords.fails.test(prose);
  const isAboutOtherCode = !said && quotationsIn(mode).some(({ words }) => !/^(?:exit\D*)?\d+$/i.test(words));
  const check = stepInPlace(mode, parsed);
  const isChecked = hasSubject && check && isSubject(subject, check) && symptomWords.lacking.test(prose);
  const printed =
    said ?? (namesError(prose) && !isAboutOtherCode && !find('conditionStart', prose) ? mode.symptom : undefined);
  return (
    scriptFailingSo(mode, parsed) ??
    (printed ? scriptPrinting(printed, parsed) : undefined) ??
    ((isFailure || isChecked) && !isAboutOtherCode ? stepSpokenOf(subject, mode, parsed) : undefined) ??
    (isAboutOtherCode ? undefined : stepNeedingLogin(mode, remedy, parsed)) ??
    (said && !hasSubject
      ? (stepImporting(said, parsed) ?? stepRetried(mode, parsed) ?? stepCured(said, remedy, parsed))
      : undefined)
  );
}

/** The ways in which a step is known to fail. */
function failuresOf({ mock, words }: Command, parsed: ParsedSkill): StepFailure[] {
  const call = `${[posix.basename(mock), ...words].join(' ')} `;
  return fallibleStepsOf(parsed).find(({ name }) => call.startsWith(`${name} `))?.failures ?? [];
}

/** `npx` or `python` with no fixed word after it stands for whatever it starts. */
function isAnyProgram({ mock, words: [first = ''] }: Command): boolean {
  return /^(?:npx|bunx|uvx|python3?)$/.test(mock) && /^$|[<$@{]/.test(first);
}

/** A step's exit code and message: from its source where that is known, and else in the symptom's words. */
function failureOf(
  step: Command,
  mode: FailureMode,
  said: string | undefined,
  parsed: ParsedSkill,
): Symptom | undefined {
  if (isAnyProgram(step) && !(said && stepImporting(said, parsed))) return undefined;
  const failures = failuresOf(step, parsed);
  const prose = mode.symptom.replace(QUOTATION, ' ');
  const stated = mode.exitCodes.find(isFailingExit);
  const isUnspecific =
    !said &&
    (stated !== undefined || symptomWords.failing.test(prose)) &&
    isSubject(subjectOf(mode), step) &&
    ![symptomWords.loggedOut, symptomWords.trouble].some((words) => words.test(prose));
  // A failure that another line answers would call for that line's remedy.
  const isFree = (failure: StepFailure): boolean =>
    failure.code !== NOT_FOUND && failureModesOf(parsed).every((other) => failureMeant(other, failures) !== failure);
  // A plain "fails" gets a plain message, since a particular one may lead the agent to a better remedy than the line's.
  const isRefused = isUnspecific && symptomWords.refused.test(prose);
  const failure = failureMeant(mode, failures) ?? (isRefused ? failures.find(isFree) : undefined);
  const printed = failure?.message?.replaceAll('…', '...');
  const exit = stated ?? failure?.code ?? 1;
  const message = printed && (!said || printed.includes(said)) ? printed : said;
  if (message && /\p{L}{2}|\d{3}/u.test(message)) return { step, exit, message };
  if (isUnspecific && !isRefused && !/time|超时/i.test(prose))
    return { step, exit, message: `Error: ${posix.basename(step.mock)} failed` };
  // A long condition tells of the task.
  const words = wordsOf(mode);
  return stated || wordCount(words) <= MOST_WORDS_OF_MESSAGE ? { step, exit, message: words } : undefined;
}

/** Absent where the symptom is no failure of a command, or does not show of which. */
export function symptomOf(mode: FailureMode, remedy: Remedy, parsed: ParsedSkill): Symptom | undefined {
  const prose = mode.symptom.replace(QUOTATION, ' ');
  if (symptomWords.noFailure.test(prose)) return undefined;
  const absence = absenceOf(mode, remedy, parsed);
  if (absence) return absence;
  // The shell prints this, and no step does.
  if (/command not found/i.test(mode.symptom)) return undefined;
  const quotations = quotationsIn(mode);
  const failing = quotations.find(isFailing);
  const said = quotations.find((each) => each !== failing && isMessage(each))?.words;
  if (failing) {
    const step = stepNamed(failing.words, parsed);
    const isFailure = said ?? (mode.exitCodes.some((code) => isFailingExit(code) || code >= 400) || namesError(prose));
    const isKnown = step && failuresOf(step, parsed).some((failure) => retells(mode, failure));
    // In "`a` is missing `b`", the trouble is with what it printed.
    const isOutput = !said && !symptomWords.failing.test(prose) && quotations.length > 1 && mode.exitCodes.length === 0;
    return step && (isKnown || (isFailure && !isOutput)) ? failureOf(step, mode, said, parsed) : undefined;
  }
  const step = stepInferred(mode, said, remedy, parsed);
  return step && !isCure(step, remedy) && isReallyRun(step, parsed) ? failureOf(step, mode, said, parsed) : undefined;
}
