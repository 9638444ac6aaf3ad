import { posix } from 'node:path';
import { stepAround } from '../../rubric/instructions/stakes';
import { describes, type FailureMode, failureModesOf } from '../../rubric/model/failure-modes';
import { fallibleStepsOf, type StepFailure } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { has, without } from '../../rubric/words/cues';
import { symptomWords } from '../../rubric/words/outcomes';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, parseCommand, readsOnly, subcommandOf } from './calls';
import { type Step, stepsOf } from './steps';

/** A failure as the agent is to meet it. */
export interface Symptom {
  step: Command;
  exit: number;
  message: string;
}

const NOT_FOUND = 127;
const QUOTATION = /"([^"]{3,})"|“([^”]{2,})”|「([^」]{2,})」/g;

/** The step that a piece of code means: `gh`, `export.py` or `git push`. */
function stepNamed(code: string, parsed: ParsedSkill): Command | undefined {
  const named = parseCommand(code, parsed.skill.files);
  if ('reason' in named) return undefined;
  const [subcommand] = subcommandOf(named);
  const step = stepsOf(parsed).find(
    ({ mock, words }) => mock === named.mock && (!subcommand || words.includes(subcommand)),
  );
  return step ?? (isScriptMock(named.mock) ? named : undefined);
}

/** The model of a skill knows the steps of shipped scripts and well-known programs. This finds any other too. */
function failingStep(mode: FailureMode, parsed: ParsedSkill): Command | undefined {
  const steps = stepsOf(parsed);
  const [named] = mode.symptomCode.flatMap((code) => stepNamed(code, parsed) ?? []);
  const known = mode.step && parseCommand(mode.step.command, parsed.skill.files);
  if (
    known &&
    'mock' in known &&
    (!named ||
      (named.mock === known.mock && !mode.symptomCode.some((code) => code.includes(' ') && stepNamed(code, parsed))))
  )
    return known;
  const words = mode.symptom.toLowerCase().split(/[^\w.-]+/);
  const working = steps.filter((step) => !readsOnly(step) && step.mock !== 'mkdir');
  const own = stepAround(mode, parsed.document);
  const only = (found: Step[]): Step | undefined =>
    new Set(found.map((step) => `${step.mock} ${subcommandOf(step)}`)).size === 1 ? found[0] : undefined;
  return (
    named ??
    only(
      working.filter((step) => [posix.basename(step.mock), ...subcommandOf(step)].some((word) => words.includes(word))),
    ) ??
    steps.findLast(({ start }) => own && own.start <= start && start < mode.start) ??
    only(working)
  );
}

/** The known failure that a mode speaks of. Its exit code counts for more than its words. */
function failureMeant(mode: FailureMode, failures: StepFailure[]): StepFailure | undefined {
  const coded = failures.filter(({ code }) => code !== undefined && mode.exitCodes.includes(code));
  const isQuoted = ({ message = '' }: StepFailure): boolean =>
    mode.symptomCode.some((code) => /\s/.test(code) && message.includes(code));
  const pool = mode.exitCodes.length > 0 ? coded : failures;
  return pool.find(isQuoted) ?? pool.find((failure) => describes(mode.symptom, failure)) ?? coded[0];
}

/** Absent where the symptom is no failure of a command, or nothing tells of which. */
export function symptomOf(mode: FailureMode, parsed: ParsedSkill): Symptom | undefined {
  const step = failingStep(mode, parsed);
  if (!step) return undefined;
  const name = posix.basename(step.mock);
  const failures =
    fallibleStepsOf(parsed).find((each) => each.name === mode.step?.name && each.name.startsWith(name))?.failures ?? [];
  const prose = mode.symptom.replace(/`[^`]*`/g, ' ');
  const quoted = [
    ...mode.symptomCode.filter(
      (code) =>
        !stepNamed(code, parsed) &&
        !mode.exitCodes.some((exit) => new RegExp(`^(?:exit\\D*)?${exit}$`, 'i').test(code)),
    ),
    ...[...prose.matchAll(QUOTATION)].map((match) => match.slice(1).join('')),
  ];
  const meant = failureMeant(mode, failures);
  const isNamed = mode.symptomCode.some((code) => stepNamed(code, parsed)) || prose.includes(name);
  if (symptomWords.absent.test(prose) && isNamed && quoted.length === 0 && !isScriptMock(step.mock))
    return { step, exit: NOT_FOUND, message: `${name}: command not found` };
  const isPlainFailure = symptomWords.failing.test(prose);
  const isMessage =
    quoted.some((words) => /\s|Error|^[A-Z_]{4,}$|^\d{3}$|[\u4e00-\u9fff]/.test(words)) ||
    symptomWords.printing.test(prose);
  const isToldBySkill =
    (quoted.length > 0 && isMessage) || isPlainFailure || ((isNamed || has('script', prose)) && has('failure', prose));
  if (!meant && mode.exitCodes.length === 0 && !isToldBySkill) return undefined;
  // A failure that another line answers would call for that line's remedy.
  const isFree = (failure: StepFailure): boolean =>
    failureModesOf(parsed).every((other) => failureMeant(other, failures) !== failure);
  const isUnspecific = isPlainFailure && quoted.length === 0 && mode.exitCodes.length === 0;
  const failure = meant ?? (isUnspecific ? failures.find(isFree) : undefined);
  const printed = failure?.message?.replaceAll('…', '...');
  const inWords = without('conditionStart', mode.symptom).replaceAll('`', '').trim();
  const [first] = quoted;
  const fromText = first === undefined ? `${name}: ${inWords}` : isMessage ? first : inWords;
  return {
    step,
    exit: mode.exitCodes.find((code) => code > 0 && code < 256) ?? failure?.code ?? 1,
    message: printed && (first === undefined || printed.includes(first) || !isMessage) ? printed : fromText,
  };
}
