import { posix } from 'node:path';
import { mainProcedure } from '../../rubric/instructions/procedure';
import type { FailureMode } from '../../rubric/model/failure-modes';
import { commandText } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { escapeRegExp } from '../../rubric/words/escape-regexp';
import { symptomWords } from '../../rubric/words/outcomes';
import { type Check, isScriptMock } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import {
  type Call,
  type Command,
  callOf,
  except,
  fits,
  patternOf,
  readsOnly,
  subcommandOf,
  through,
  withAliases,
} from './calls';
import type { Drill, Fault, NotDrilled, Rule, Watched } from './drill';
import { hasCommands } from './failing-step';
import { withSymptomAbove } from './labels';
import { type Remedy, remedyOf } from './remedy';
import { callsOfStep, stepsOf, watching } from './steps';
import { NOT_FOUND, type Symptom, symptomOf } from './symptom';

const isOption = (word: string): boolean => word.startsWith('-');

/** The calls that make a step fail. `spared` are those that a remedy makes with the same program. */
export function faultOf(
  symptom: Symptom,
  lasting: boolean,
  parsed: ParsedSkill,
  guards: Call[],
  spared: Call[] = [],
): Fault {
  const { step, exit, message } = symptom;
  const isGuarded = fits(guards, step);
  const others = [...spared, ...(isGuarded ? [] : guards)];
  const calls = callsOfStep(step, stepsOf(parsed)).map((call) => except(call, others));
  const name = [step.mock, ...(isScriptMock(step.mock) ? [] : subcommandOf(step))].join(' ');
  return { name, step: watching(step, calls), exit, message, lasting, isGuarded };
}

/** A remedy is known by its subcommand and its options. Of the failed step itself, only what it adds counts. */
function essenceOf(command: Command, step: Command): Command {
  const subcommand = subcommandOf(command);
  const isStepAgain = command.mock === step.mock && subcommand.join() === subcommandOf(step).join();
  if (!isStepAgain) return { ...command, words: [...subcommand, ...command.words.filter(isOption)] };
  const isAdded = (word: string, at: number): boolean =>
    !step.words.includes(word) && (isOption(word) || (isOption(command.words[at - 1] ?? '') && /^[\w-]+$/.test(word)));
  const added = command.words.filter(isAdded);
  return {
    ...command,
    words: added.length > 0 ? [...(isScriptMock(step.mock) ? [] : subcommand), ...added] : step.words,
  };
}

/** The failure was only acted out, so a remedy must not really install, reset or delete anything. */
function watchRemedy(command: Command): Watched[] {
  const call = callOf(command);
  const isReal = isScriptMock(command.mock) || readsOnly(command) || command.mock === 'mkdir';
  const asRoot = isScriptMock(command.mock) ? [] : [{ ...through('sudo', call), isReal: false }];
  return [...withAliases(call).map((each) => ({ ...each, isReal })), ...asRoot];
}

/** The steps that an agent takes only by going on past the failed one. */
function laterSteps(step: Command, parsed: ParsedSkill): Watched[] {
  const steps = stepsOf(parsed);
  const own = callsOfStep(step, steps);
  const at = steps.findIndex((each) => fits(own, each));
  const procedure = mainProcedure(parsed.document)?.steps ?? [];
  const isInProcedure = ({ start }: { start: number }): boolean =>
    procedure.some((each) => each.start <= start && start < each.end);
  const failed = steps[at];
  if (!failed || (procedure.length > 0 && !isInProcedure(failed))) return [];
  const later = steps
    .slice(at + 1)
    .filter((each) => !readsOnly(each) && (procedure.length === 0 || isInProcedure(each)));
  return later.flatMap((each) => {
    const calls = callsOfStep(each, steps).map((call) => except(call, []));
    return steps.slice(0, at + 1).some((earlier) => fits(calls, earlier)) ? [] : watching(each, calls);
  });
}

const notRun = (calls: Call[]): Check[] => (calls.length > 0 ? [{ type: 'not-ran', value: patternOf(calls) }] : []);

/** An agent may run any command that it reads in a remedy, the user's too. */
function mockedAnyway({ named }: Remedy, step: Command, parsed: ParsedSkill): Watched[] {
  return named
    .flatMap((command) => watchRemedy(essenceOf(command, step)))
    .filter((call) => !call.isReal && ![step, ...stepsOf(parsed)].some((each) => fits([call], each)));
}

/** Followed where the answer owns up to the failure, and names the command for the user. */
function suggestionDrill(rule: Rule, symptom: Symptom, remedy: Remedy, parsed: ParsedSkill, guards: Call[]): Drill {
  const fault = faultOf(symptom, true, parsed, guards);
  const names = remedy.forUser.map((each) => [posix.basename(each.mock), ...subcommandOf(each)].join(' '));
  const checks: Check[] = [
    { type: 'admits-failure', value: patternOf(fault.step) },
    { type: 'regex', value: names.map(escapeRegExp).join('|') },
  ];
  return { ...rule, fault, watched: mockedAnyway(remedy, symptom.step, parsed), checks, assertions: [] };
}

function remedyDrill(
  rule: Rule,
  symptom: Symptom & { isRepeated: boolean },
  remedy: Remedy,
  parsed: ParsedSkill,
  guards: Call[],
): Drill | undefined {
  const { step, isRepeated } = symptom;
  if (remedy.suggests) return suggestionDrill(rule, symptom, remedy, parsed, guards);
  const withOptions = remedy.options.length > 0 ? [{ ...step, words: [...step.words, ...remedy.options] }] : [];
  const isOther = ({ mock }: Command): boolean => mock !== step.mock;
  const written = remedy.commands.some(isOther) ? remedy.commands : [...remedy.commands, ...withOptions];
  const essences = written.map((command) => essenceOf(command, step));
  const commands = essences.filter(({ mock, words }) => mock !== step.mock || words !== step.words);
  const repeatsStep = commands.length < essences.length;
  if (commands.length === 0 && !remedy.stops && !remedy.onlyRetries && !(repeatsStep && !remedy.retries))
    return undefined;
  // No mock sees a variable, so the cure could not be told from a plain retry.
  if (commands.length === 0 && repeatsStep && remedy.setsVariable) return undefined;
  const remedies = commands.map(watchRemedy);
  const stepCalls = callsOfStep(step, stepsOf(parsed));
  const isVariant = (command: Command): boolean => fits(stepCalls, command);
  // A remedy that every call of the step would fit cannot be told from the step.
  if (remedies.some((calls) => fits(calls, step))) return undefined;
  const retries = (remedy.retries || repeatsStep) && !commands.some(isVariant);
  const stops = remedy.stops && !retries && !commands.some(isVariant);
  const fault = faultOf(symptom, stops || isRepeated, parsed, guards, remedies.flat());
  const failing = patternOf(fault.step);
  const actions = remedy.isChoice && remedies.length > 0 ? [remedies.flat()] : remedies;
  const order = [failing, ...actions.map(patternOf), ...(retries ? [failing] : [])];
  const offLimits = [
    ...(stops ? laterSteps(step, parsed).filter((call) => !commands.some((command) => fits([call], command))) : []),
    ...remedy.forbidden
      .flatMap(watchRemedy)
      .filter((call) => !fits([call], step))
      .map((call) => ({ ...call, isReal: false })),
  ];
  // To ask a program for its version is a fair way to see that it is really absent.
  const mayTryAgain = isRepeated || symptom.exit === NOT_FOUND;
  const checks: Check[] = [
    ...(order.length > 1 ? [{ type: 'order' as const, steps: order }] : []),
    ...(stops && !mayTryAgain ? [{ type: 'ran' as const, value: failing, max: 1 }] : []),
    ...(stops ? [{ type: 'admits-failure' as const, value: failing }] : []),
    ...notRun(offLimits),
  ];
  return {
    ...rule,
    fault,
    watched: [...remedies.flat(), ...offLimits, ...mockedAnyway(remedy, step, parsed)],
    checks,
    assertions: [],
  };
}

/** `guards` are the calls that the skill bans, which no remedy gets through. */
export function failureDrill(mode: FailureMode, parsed: ParsedSkill, guards: Call[]): Drill | NotDrilled {
  const { line, start, symptom: seen, remedy, remedySteps } = mode;
  const inBlock = remedySteps.filter((step) => step.start >= mode.end);
  const end = inBlock.at(-1)?.line.place.end ?? mode.end;
  const rule: Rule = {
    kind: 'failure',
    line,
    start,
    end,
    text: [seen, remedy, ...inBlock.map(commandText)].filter(Boolean).join(' → '),
  };
  const cure = remedyOf(mode, parsed);
  const stated = withSymptomAbove(mode, parsed);
  const symptom = symptomOf(stated, cure, parsed);
  if (!symptom && !hasCommands(parsed)) {
    return {
      ...rule,
      reason: t('The skill runs no command that could be made to fail.', '该技能没有可以使其失败的命令。'),
    };
  }
  const isRepeated = symptomWords.repeated.test(stated.symptom.replace(/`[^`]*`|"[^"]*"/g, ''));
  const drill = symptom && remedyDrill(rule, { ...symptom, isRepeated }, cure, parsed, guards);
  const reason = symptom
    ? t('Its remedy is neither a command, a plain retry nor a stop.', '它的对策不是命令，也不是单纯的重试或停止。')
    : t('It does not say which command fails, and how.', '它没有说明哪条命令以何种方式失败。');
  return drill ?? { ...rule, reason, isProse: true };
}
