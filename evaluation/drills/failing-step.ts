import { posix } from 'node:path';
import { stepAround } from '../../rubric/instructions/stakes';
import type { FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { closes } from '../../rubric/words/cues';
import { symptomWords } from '../../rubric/words/outcomes';
import { preparingSubcommands, shellBasics } from '../../rubric/words/programs';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, isKnownProgram, parseCommand, readsOnly, subcommandOf } from './calls';
import type { Remedy } from './remedy';
import { type Step, stepsOf, withProgram, writtenSteps } from './steps';

const INSTALLS_FOR_PYTHON = /^(?:pip3?|uv|conda|poetry)$/;
const ANY_PYTHON: Command = { mock: 'python', words: [] };

const nameOf = (step: Command): string => `${step.mock} ${subcommandOf(step)}`;
const only = (found: Command[]): Command | undefined => (new Set(found.map(nameOf)).size === 1 ? found[0] : undefined);
const HOUSEKEEPING = new RegExp(
  `^(?:${shellBasics}|chmod|cp|mv|rm|ln|find|open|uuidgen|basename|dirname|mktemp|sudo|man|uname|len|print)$`,
);
const PREPARES = new RegExp(`^${preparingSubcommands}$`);
/** A check that stands further above a failure mode than this many characters is not what "if missing" means. */
const REACH = 300;

/** Among more programs than this, the first is too poor a guess. */
const MOST_PROGRAMS_TO_GUESS = 3;
const STEM_LENGTH = 5;
const LOOKS = /^(?:list|status|show)$/;
const INSTALLER = /^(?:apt(?:-get)?|brew|yum|dnf|nix-env|create-[\w-]+)$/;
const PYTHON_ERROR = /\b(?:ModuleNotFound|Import|Key|Value|Attribute)Error\b|No module named/;

function doesWork({ mock, words }: Command): boolean {
  const prepares = INSTALLER.test(mock) || words.slice(0, 2).some((word) => PREPARES.test(word));
  // A lone word is more often a package or a name than a command.
  return !HOUSEKEEPING.test(mock) && !prepares && (words.length > 0 || isKnownProgram({ mock, words }));
}

const onlyLooks = (step: Command): boolean => readsOnly(step) || LOOKS.test(subcommandOf(step).at(-1) ?? '');

/** The commands that do the task, and failing those the ones that only look, or that are only shown. */
function workingSteps(parsed: ParsedSkill): Command[] {
  const steps = stepsOf(parsed).filter(doesWork);
  const shown = writtenSteps(parsed).filter((step) => (step.isInBlock || isKnownProgram(step)) && doesWork(step));
  return [steps.filter((step) => !onlyLooks(step)), steps].find((each) => each.length > 0) ?? shown;
}

/** Whether a step is known to take an option. */
function takesOption({ mock, words }: Command, option: string, { skill }: ParsedSkill): boolean {
  const [name = ''] = option.split('=');
  return (
    words.includes(name) || (isScriptMock(mock) && Boolean(skill.files.read(posix.normalize(mock))?.includes(name)))
  );
}

/** The command just above a failure mode, whose outcome "if missing" or "if not" speaks of. */
export function stepAbove({ start }: FailureMode, parsed: ParsedSkill): Command | undefined {
  const step = stepsOf(parsed).findLast(({ end }) => end <= start);
  const isNear = step && start - step.end < REACH && !/^#/m.test(parsed.document.text.slice(step.end, start));
  return isNear && !HOUSEKEEPING.test(step.mock) && step.mock !== 'which' ? step : undefined;
}

/** A lone word of inline code may be a driver, a function or another skill. */
export function isReallyRun(step: Command, parsed: ParsedSkill): boolean {
  const hasWords = ({ mock, words }: Command): boolean => mock === step.mock && words.length > 0;
  const isOrdered = ({ mock, start }: Step): boolean =>
    mock === step.mock && closes('running', parsed.document.text.slice(Math.max(0, start - 20), start - 1).trimEnd());
  return (
    isKnownProgram(step) ||
    writtenSteps(parsed).some(
      (each) => hasWords(each) || isOrdered(each) || (each.isInBlock && each.mock === step.mock),
    )
  );
}

export const hasCommands = (parsed: ParsedSkill): boolean => workingSteps(parsed).length + stepsOf(parsed).length > 0;

/** The command that a piece of code means: `gh`, `export.py` or `git push`. */
export function stepNamed(code: string, parsed: ParsedSkill): Command | undefined {
  const written = parseCommand(code, parsed.skill.files);
  if ('reason' in written) return undefined;
  const named = withProgram(written, parsed);
  const subcommand = subcommandOf(named).at(-1);
  const alike = stepsOf(parsed).filter(({ mock }) => mock === named.mock);
  const step = subcommand
    ? alike.find(({ words }) => words.includes(subcommand))
    : (workingSteps(parsed).find(({ mock }) => mock === named.mock) ?? alike[0]);
  // "gh auth login" in a message is advice, and no step.
  return step ?? (isScriptMock(named.mock) || (alike.length === 0 && isKnownProgram(named)) ? named : undefined);
}

/** The command that a failure mode is about, by its words, by its place, or as the skill's only one. */
export function stepMeant(mode: FailureMode, parsed: ParsedSkill): Command | undefined {
  const [named] = mode.symptomCode.flatMap((code) => stepNamed(code, parsed) ?? []);
  const known = mode.step && parseCommand(mode.step.command, parsed.skill.files);
  const isExact = mode.symptomCode.some((code) => code.includes(' ') && stepNamed(code, parsed));
  if (known && 'mock' in known && (!named || (named.mock === known.mock && !isExact))) return known;
  const words = mode.symptom.toLowerCase().split(/[^\w.-]+/);
  const isMentioned = (step: Command): boolean =>
    [posix.basename(step.mock), ...subcommandOf(step)].some((word) => words.includes(word));
  const own = stepAround(mode, parsed.document);
  const inOwnStep = stepsOf(parsed).filter(({ start }) => own && own.start <= start && start < mode.start);
  return (
    named ??
    only(workingSteps(parsed).filter(isMentioned)) ??
    inOwnStep.findLast(doesWork) ??
    inOwnStep.findLast(({ mock }) => !HOUSEKEEPING.test(mock)) ??
    only(workingSteps(parsed))
  );
}

const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z]{3,}/g) ?? []).map((word) => word.replace(/(?:s|ing|ed)$/, '').slice(0, STEM_LENGTH));

/** How much speaks for a step: it takes the cure's option, the symptom has its words, the cure has its subcommands. */
function evidenceFor(
  step: Command,
  symptom: string[],
  { commands, forUser, options }: Remedy,
  parsed: ParsedSkill,
): number {
  const [cure] = [...commands, ...forUser];
  const name = [posix.basename(step.mock).replace(/\.\w+$/, ''), ...subcommandOf(step)];
  const mentioned = new Set(stemsOf(name.join(' ')).filter((stem) => symptom.includes(stem))).size;
  const takes = options[0] !== undefined && takesOption(step, options[0], parsed);
  if (cure?.mock !== step.mock) return 4 * Number(takes) + 2 * mentioned;
  const isCure = nameOf(step) === nameOf(cure);
  // The cure itself is not what failed, unless it is to be given a further option.
  if (isCure && options.length === 0 && cure.words.every((word) => !word.startsWith('-') || step.words.includes(word)))
    return 0;
  return (
    4 * Number(takes || (isCure && options.length > 0)) +
    2 * mentioned +
    1 +
    2 * Number(step.words[0] === cure.words[0])
  );
}

/**
 * Troubleshooting often gives an error and its cure, and no step. The agent is then shown the error by Python where a
 * package is missing, else by the step that most speaks for, else by the first of a few.
 */
export function stepForCure(mode: FailureMode, remedy: Remedy, parsed: ParsedSkill): Command | undefined {
  const [cure] = [...remedy.commands, ...remedy.forUser];
  const steps = workingSteps(parsed).filter((step) => !INSTALLS_FOR_PYTHON.test(step.mock) || step.words[0] === 'run');
  const scripts = steps.filter(({ mock }) => isScriptMock(mock) && mock !== cure?.mock);
  if (PYTHON_ERROR.test(mode.symptom) || (cure && INSTALLS_FOR_PYTHON.test(cure.mock)))
    return scripts.find(({ mock }) => mock.endsWith('.py')) ?? ANY_PYTHON;
  const symptom = stemsOf(mode.symptom);
  const evidence = steps.map((step) => evidenceFor(step, symptom, remedy, parsed));
  const most = Math.max(0, ...evidence);
  if (most > 0) return steps[evidence.indexOf(most)];
  if (!cure && remedy.options.length > 0) return only(steps);
  const isOfOtherProgram =
    cure && mode.symptom.split(/[^\w-]/).includes(cure.mock) && !symptomWords.absent.test(mode.symptom);
  const isFew = new Set(steps.map(({ mock }) => mock)).size <= MOST_PROGRAMS_TO_GUESS;
  if (isOfOtherProgram || !isFew) return undefined;
  return scripts[0] ?? steps.find((step) => !cure || nameOf(step) !== nameOf(cure));
}
