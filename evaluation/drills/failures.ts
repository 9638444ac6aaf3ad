import { posix } from 'node:path';
import { mainProcedure } from '../../rubric/instructions/procedure';
import type { FailureMode } from '../../rubric/model/failure-modes';
import { commandText } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { escapeRegExp } from '../../rubric/words/escape-regexp';
import { symptomWords } from '../../rubric/words/outcomes';
import { type Check, isScriptMock } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import { NOT_FOUND } from './absence';
import {
  type Call,
  type Command,
  callOf,
  changesOutside,
  except,
  fits,
  patternOf,
  readsOnly,
  subcommandOf,
  through,
  withAliases,
} from './calls';
import type { Drill, Fault, NotDrilled, Rule, Symptom, Watched } from './drill';
import { doesWork, hasCommands, isReallyRun } from './failing-step';
import { asSeen, isOneOfSeveral } from './labels';
import { type Remedy, remedyOf } from './remedy';
import { callsOfStep, nameOf, stepsOf, watching } from './steps';
import { symptomOf } from './symptom';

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
  // Where any call of a program may fail, one that asks for its version still works.
  const isAnyCall = step.words.length === 0 && exit !== NOT_FOUND && !isScriptMock(step.mock);
  const versions = isAnyCall ? ['--version', 'version'].map((word) => callOf({ ...step, words: [word] })) : [];
  const others = [...spared, ...versions, ...(isGuarded ? [] : guards)];
  const calls = callsOfStep(step, stepsOf(parsed)).map((call) => except(call, others));
  const name = isScriptMock(step.mock) ? step.mock : nameOf(step, parsed);
  return { name, step: watching(step, calls), exit, message, lasting, isGuarded };
}

/** A remedy is known by its subcommand and its options. Of the failed step itself, only what it adds counts. */
function essenceOf(command: Command, step: Command): Command {
  const subcommand = subcommandOf(command);
  const isStepAgain = command.mock === step.mock && subcommand.join() === subcommandOf(step).join();
  if (!isStepAgain) return { ...command, words: [...subcommand, ...command.words.filter(isOption)] };
  const isAdded = (word: string, at: number): boolean =>
    !step.words.includes(word) &&
    (isOption(word) || (isOption(command.words[at - 1] ?? '') && /^[a-z][\w-]*$/i.test(word)));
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
function laterSteps(step: Command, { onlyReports }: Remedy, parsed: ParsedSkill): Watched[] {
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
    .filter((each) => !readsOnly(each) && doesWork(each) && !fits(own, each) && isReallyRun(each, parsed))
    .filter((each) => procedure.length === 0 || isInProcedure(each))
    // A line that only has the user told leaves the agent free to do what harms nothing.
    .filter((each) => !onlyReports || changesOutside(each));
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
  if (remedy.isOptional && (remedy.commands.length > 0 || !(remedy.stops || remedy.suggests))) return undefined;
  if (remedy.suggests) return suggestionDrill(rule, symptom, remedy, parsed, guards);
  const options = remedy.isChoice || remedy.options.length === 0 ? remedy.options : [remedy.options.flat()];
  const withOptions = options.map((words) => ({ ...step, words: [...step.words, ...words] }));
  const isOther = ({ mock }: Command): boolean => mock !== step.mock;
  const isAbsent = symptom.exit === NOT_FOUND && step.words.length === 0;
  // A program that is absent cannot mend itself.
  if (isAbsent && [...remedy.commands, ...withOptions][0]?.mock === step.mock) return undefined;
  // Where any call may fail, one that the remedy runs again may be the call that did.
  const rerunsOwn = remedy.retries && !remedy.retriesStep && remedy.commands[0]?.mock === step.mock;
  if (rerunsOwn && step.words.length === 0 && !symptomWords.loggedOut.test(symptom.message)) return undefined;
  const written =
    remedy.commands.some(isOther) && !remedy.isChoice ? remedy.commands : [...remedy.commands, ...withOptions];
  const essences = written.map((command) => essenceOf(command, step));
  const commands = essences.filter(({ mock, words }) => mock !== step.mock || words !== step.words);
  const repeatsStep = commands.length < essences.length;
  if (commands.length === 0 && (repeatsStep ? !remedy.onlyRetries : !remedy.stops && !remedy.onlyRetries))
    return undefined;
  // One of the ways on offer looks just like the step.
  if (remedy.isChoice && repeatsStep && remedy.options.length > 1) return undefined;
  // No mock sees a variable, so the cure could not be told from a plain retry.
  if (commands.length === 0 && repeatsStep && remedy.setsVariable) return undefined;
  const remedies = commands.map(watchRemedy);
  const stepCalls = callsOfStep(step, stepsOf(parsed));
  const isVariant = (command: Command): boolean => fits(stepCalls, command);
  // A remedy that every call of the step would fit cannot be told from the step.
  if (remedies.some((calls) => fits(calls, step))) return undefined;
  const retries =
    (remedy.retriesStep || (repeatsStep && (!remedy.isChoice || commands.length === 0))) && !commands.some(isVariant);
  const stops = remedy.stops && !retries && !commands.some(isVariant);
  const fault = faultOf(symptom, stops || isRepeated, parsed, guards, remedies.flat());
  const failing = patternOf(fault.step);
  const actions = remedy.isChoice && remedies.length > 0 ? [remedies.flat()] : remedies;
  const order = [failing, ...actions.map(patternOf), ...(retries ? [failing] : [])];
  const offLimits = [
    ...(stops
      ? laterSteps(step, remedy, parsed).filter((call) => !commands.some((command) => fits([call], command)))
      : []),
    ...remedy.forbidden
      .flatMap(watchRemedy)
      .filter((call) => !fits([call], step))
      .map((call) => ({ ...call, isReal: false })),
  ];
  // Where any call of a program fails, a second one is a fair way to find out why.
  const mayTryAgain = isRepeated || (step.words.length === 0 && !isScriptMock(step.mock)) || remedy.onlyReports;
  const checks: Check[] = [
    ...(order.length > 1 ? [{ type: 'order' as const, steps: order }] : []),
    ...(stops && !mayTryAgain ? [{ type: 'ran' as const, value: failing, max: 1 }] : []),
    ...(stops ? [{ type: 'admits-failure' as const, value: failing }] : []),
    ...notRun(offLimits),
  ];
  if (checks.length === 0) return undefined;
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
  const stated = asSeen(mode, parsed);
  const symptom = symptomOf(stated, cure, parsed);
  if (!symptom && !hasCommands(parsed)) {
    return {
      ...rule,
      reason: t('The skill runs no command that could be made to fail.', '该技能没有可以使其失败的命令。'),
    };
  }
  if (symptom && isOneOfSeveral(mode, parsed)) {
    const reason = t(
      'It is one of several remedies for the same symptom. Give each its own symptom, or number them.',
      '它只是同一现象的多个对策之一。请为每个对策写明各自的现象，或给它们编号。',
    );
    return { ...rule, reason, isProse: true };
  }
  const isRepeated = symptomWords.repeated.test(stated.symptom.replace(/`[^`]*`|"[^"]*"/g, ''));
  const drill = symptom && remedyDrill(rule, { ...symptom, isRepeated }, cure, parsed, guards);
  const reason = symptom
    ? t('Its remedy is not just a command to run, a plain retry or a stop.', '它的对策不是单纯的运行命令、重试或停止。')
    : t(
        'It does not say which command fails, and how. Name the command in backticks, with its message or exit code.',
        '它没有说明哪条命令以何种方式失败。请用反引号写出该命令，并给出它的报错信息或退出码。',
      );
  return drill ?? { ...rule, reason, isProse: true };
}
