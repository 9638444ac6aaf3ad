import { posix } from 'node:path';
import { contentWords } from '../../rubric/instructions/empty-advice';
import { stepMentionsOf } from '../../rubric/instructions/numbering';
import { mainProcedure } from '../../rubric/instructions/procedure';
import { stepAround } from '../../rubric/instructions/stakes';
import { overlapping } from '../../rubric/markdown/lookup';
import type { FailureMode } from '../../rubric/model/failure-modes';
import { ownCommandSteps } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { closes, has } from '../../rubric/words/cues';
import { escapeRegExp } from '../../rubric/words/escape-regexp';
import { symptomWords, withEnglishVerbs } from '../../rubric/words/outcomes';
import { preparingSubcommands, shellBasics } from '../../rubric/words/programs';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, isKnownProgram, mayBeProgram, parseCommand, readsOnly, subcommandOf, VERB } from './calls';
import type { Remedy } from './remedy';
import { nameOf, type Step, stepsOf, withProgram, writtenSteps } from './steps';

const HOUSEKEEPING = new RegExp(
  `^(?:${shellBasics}|chmod|cp|mv|rm|ln|find|open|uuidgen|basename|dirname|mktemp|sudo|man|uname|len|print|break|continue|return|local|hostname|base64|where)$`,
);
/** These start a program that may be no script of the skill's. */
const UNSEEN = /^(?:node|bash|sh|zsh)$|\/|\.exe$/;
const PREPARES = new RegExp(`^${preparingSubcommands}$`);
/** A command that stands further above a failure mode than this many characters is not what "it" means. */
const REACH = 300;
const STEM_LENGTH = 5;
const LOOKS = /^(?:list|status|show)$/;
const INSTALLER = /^(?:apt(?:-get)?|brew|yum|dnf|nix-env|create-[\w-]+)$/;
const PYTHON_ERROR = /\b(?:ModuleNotFound|Import)Error\b|No module named/;
const MODULE = /(?:No module named|Error:) ['"]?(?!No |cannot )([A-Za-z_]\w*)/;
const LOGS_IN = /^(?:log-?in|sign-?in|auth)$/;
/** Most of their calls need no login. */
const WORKS_OFFLINE = /^(?:docker|podman|p?npm|yarn|bun|helm|git|cargo|terraform)$/;

export const isHousekeeping = (mock: string): boolean => HOUSEKEEPING.test(mock);

function only(found: Command[], parsed: ParsedSkill): Command | undefined {
  return new Set(found.map((step) => nameOf(step, parsed))).size === 1 ? found[0] : undefined;
}

/** Their one step, or else any call of their one program. */
function anyOf(found: Command[], parsed: ParsedSkill): Command | undefined {
  const [first] = found;
  if (!first || found.some(({ mock }) => mock !== first.mock)) return undefined;
  return only(found, parsed) ?? { mock: first.mock, words: [] };
}

export function doesWork({ mock, words }: Command): boolean {
  const prepares = INSTALLER.test(mock) || words.slice(0, 2).some((word) => PREPARES.test(word));
  // A lone word is more often a package or a name than a command.
  return !isHousekeeping(mock) && !prepares && (words.length > 0 || isKnownProgram({ mock, words }));
}

const onlyLooks = (step: Command): boolean => readsOnly(step) || LOOKS.test(subcommandOf(step).at(-1) ?? '');

/** The commands that do the task, and failing those the ones that only look, or that are only shown. */
function workingSteps(parsed: ParsedSkill): Command[] {
  const steps = stepsOf(parsed).filter(doesWork);
  const shown = writtenSteps(parsed).filter((step) => (step.isInBlock || isKnownProgram(step)) && doesWork(step));
  return [steps.filter((step) => !onlyLooks(step)), steps].find((each) => each.length > 0) ?? shown;
}

/** Inline code may be a driver, a function, another skill or a few words of a message. */
export function isReallyRun(step: Command, parsed: ParsedSkill): boolean {
  const isOrdered = ({ start }: Step): boolean =>
    closes('running', parsed.document.text.slice(Math.max(0, start - 20), start - 1).trimEnd());
  const hasOption = ({ words }: Command): boolean => words.some((word) => /^--?[a-z]/.test(word));
  // A verb, as in `push --all`, is the tail of a longer command.
  const isRun = (each: Step & { isInBlock: boolean }): boolean =>
    VERB.test(each.mock) ? each.isInBlock && hasOption(each) : each.isInBlock || hasOption(each) || isOrdered(each);
  return isKnownProgram(step) || writtenSteps(parsed).some((each) => each.mock === step.mock && isRun(each));
}

export const hasCommands = (parsed: ParsedSkill): boolean => workingSteps(parsed).length + stepsOf(parsed).length > 0;

const plainWordsOf = ({ words }: Command): string[] =>
  /^(?:[a-z][\w:-]*(?: |$))*/.exec(words.join(' '))?.[0].trim().split(' ') ?? [];

/** The command that a piece of code means: `gh`, `export.py` or `git push`. */
export function stepNamed(code: string, parsed: ParsedSkill): Command | undefined {
  const written = parseCommand(code, parsed.skill.files);
  if ('reason' in written) return undefined;
  const named = withProgram(written, parsed);
  if (isHousekeeping(named.mock) || !mayBeProgram(named) || !isReallyRun(named, parsed)) return undefined;
  const isAlike = ({ mock }: Command): boolean => mock === named.mock;
  if (named.words.length === 0) return anyOf(workingSteps(parsed).filter(isAlike), parsed) ?? named;
  const isSame = (step: Command): boolean =>
    isAlike(step) && plainWordsOf(named).every((word, at) => step.words[at] === word);
  return stepsOf(parsed).find(isSame) ?? named;
}

/** The one command of the numbered step that a failure mode names, stands in, or follows at once. */
export function stepInPlace(mode: FailureMode, parsed: ParsedSkill): Command | undefined {
  const { document } = parsed;
  const steps = stepsOf(parsed).filter((step) => !isHousekeeping(step.mock) && isReallyRun(step, parsed));
  const [mention] = overlapping(stepMentionsOf(document), { start: mode.start, end: mode.remedySpan.start });
  const numbered = mention && mainProcedure(document)?.steps.find(({ number }) => number === mention.number);
  const from = stepAround(mode, document)?.start ?? 0;
  const isNear = ({ start, end }: Step): boolean =>
    from <= start && end <= mode.start && mode.start - end < REACH && !/^#/m.test(document.text.slice(end, mode.start));
  // "It" is the last command, even where that is one that no mock can stand in for.
  const last = ownCommandSteps(parsed).findLast((step) => step.end <= mode.start && UNSEEN.test(step.program.value));
  if (!mention && last && !steps.some(({ start }) => start >= last.start && start < mode.start)) return undefined;
  const isInNumbered = ({ start }: Step): boolean => !!numbered && numbered.start <= start && start < numbered.end;
  return only(steps.filter(mention ? isInNumbered : isNear), parsed);
}

const stemsOf = (text: string): string[] =>
  contentWords(text).map((word) => word.replace(/(?:s|ing|ed|e)$/, '').slice(0, STEM_LENGTH));

/** Whether a subject has no words but those of a step's name. */
export function isSubject(subject: string, step: Command): boolean {
  const name = [posix.basename(step.mock).replace(/\.\w+$/, ''), ...subcommandOf(step)].join(' ');
  const stems = stemsOf(name.replace(/[_-]/g, ' '));
  return stemsOf(subject).every((stem) => stems.includes(stem));
}

/** A step that the remedy runs just as it stands is the cure, and not what failed. */
export function isCure(step: Command, { commands, forUser, retries }: Remedy): boolean {
  const [cure] = [...commands, ...forUser];
  return (
    cure?.mock === step.mock &&
    !retries &&
    subcommandOf(step).join() === subcommandOf(cure).join() &&
    cure.words.every((word) => step.words.includes(word))
  );
}

/** The one script whose source fits. */
function scriptWhere(fits: (source: string) => boolean, parsed: ParsedSkill): Command | undefined {
  const isIt = ({ mock }: Command): boolean =>
    isScriptMock(mock) && fits(parsed.skill.files.read(posix.normalize(mock)) ?? '');
  return anyOf(workingSteps(parsed).filter(isIt), parsed);
}

/**
 * The command that a symptom's subject stands for. "The push" is `git push`. With no subject, as in "if it fails", it
 * is the command in that place. Any other subject, such as "the deployment" or "a check", could be anything.
 */
export function stepSpokenOf(subject: string, mode: FailureMode, parsed: ParsedSkill): Command | undefined {
  const steps = workingSteps(parsed);
  if (symptomWords.anyCommand.test(mode.symptom) && contentWords(subject).length === 0) {
    const any = anyOf(steps, parsed);
    // A common program is seldom what the skill's own commands are.
    return any && (isScriptMock(any.mock) || !isKnownProgram(any)) ? any : undefined;
  }
  const inPlace = stepInPlace(mode, parsed);
  // A bare message in a table belongs to no command above the table.
  const refersBack =
    contentWords(subject).length > 0 || mode.exitCodes.length > 0 || symptomWords.referring.test(mode.symptom);
  if (inPlace && refersBack && isSubject(subject, inPlace)) return inPlace;
  // "The staging" is a word of `acme staging list`, and is not that command.
  const isNamed = (step: Command): boolean =>
    isSubject(subject, step) &&
    (isScriptMock(step.mock) || isSubject(subcommandOf(step).at(-1) ?? '', { mock: subject, words: [] }));
  if (contentWords(subject).length > 0) return only(steps.filter(isNamed), parsed);
  // A list of error codes may be those of a service or a tool that no command shows.
  if (!has('script', mode.symptom) && !mode.exitCodes.some((code) => code < 256)) return undefined;
  const sole = anyOf(has('script', mode.symptom) ? steps.filter(({ mock }) => isScriptMock(mock)) : steps, parsed);
  return sole && isScriptMock(sole.mock) ? sole : undefined;
}

/** The step that a remedy ends by taking again is the one that failed. */
export function stepRetried(mode: FailureMode, parsed: ParsedSkill): Command | undefined {
  const [, english, chinese] = symptomWords.retried.exec(withEnglishVerbs(mode.remedy)) ?? [];
  const verb = english ?? chinese ?? '';
  return contentWords(verb).length > 0 ? stepSpokenOf(verb, mode, parsed) : undefined;
}

/** The script whose source has a message. */
export function scriptPrinting(message: string, parsed: ParsedSkill): Command | undefined {
  const isTelling =
    /\w \w|[\u4e00-\u9fff]{4}|[A-Z_]{6}|[a-z][A-Z]\w+Error/.test(message) && !PYTHON_ERROR.test(message);
  return isTelling ? scriptWhere((source) => source.includes(message), parsed) : undefined;
}

/** The Python script that imports a module, or any module where none is named. */
export function scriptImporting(name: string | undefined, parsed: ParsedSkill): Command | undefined {
  const imports = new RegExp(String.raw`^[ \t]*(?:import|from) ${name ? escapeRegExp(name) : '\\w+'}\b(?! from)`, 'm');
  return scriptWhere((source) => imports.test(source), parsed);
}

/** The script that imports a missing module, or else Python itself. */
export function stepImporting(message: string, parsed: ParsedSkill): Command | undefined {
  if (!PYTHON_ERROR.test(message)) return undefined;
  const usesPython =
    stepsOf(parsed).some(({ mock }) => /^python3?$/.test(mock)) ||
    parsed.document.codeBlocks.some(({ language }) => /^py/.test(language));
  return scriptImporting(MODULE.exec(message)?.[1], parsed) ?? (usesPython ? { mock: 'python', words: [] } : undefined);
}

/** The program that the cure logs in to, since any of its calls can be turned away. */
export function stepNeedingLogin(mode: FailureMode, remedy: Remedy, parsed: ParsedSkill): Command | undefined {
  const cure = [...remedy.commands, ...remedy.forUser].find(({ words }) => words.some((word) => LOGS_IN.test(word)));
  if (!cure || !symptomWords.loggedOut.test(mode.symptom) || WORKS_OFFLINE.test(cure.mock)) return undefined;
  const check = stepInPlace(mode, parsed);
  if (check?.mock === cure.mock && !isCure(check, remedy)) return check;
  const steps = stepsOf(parsed).filter((step) => step.mock === cure.mock && doesWork(step));
  return anyOf(steps, parsed);
}

/** The one step of the cure's own program, where the cure works on what the message is about: `queue flush` for "queue is full". */
export function stepCured(message: string, { commands: [cure] }: Remedy, parsed: ParsedSkill): Command | undefined {
  if (!cure || (isKnownProgram(cure) && !isScriptMock(cure.mock))) return undefined;
  const topic = stemsOf(subcommandOf(cure).join(' '));
  const steps = workingSteps(parsed).filter(({ mock }) => mock === cure.mock);
  return stemsOf(message).some((stem) => topic.includes(stem)) ? only(steps, parsed) : undefined;
}
