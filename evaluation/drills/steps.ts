import { bansOf } from '../../rubric/model/bans';
import { failureModesOf } from '../../rubric/model/failure-modes';
import { ownCommandSteps } from '../../rubric/model/step-failures';
import { type ParsedSkill, perSkill } from '../../rubric/parsed-skill';
import type { Span } from '../../rubric/span';
import { isScriptMock } from '../../workspace/cases/case';
import {
  type Call,
  type Command,
  callOf,
  changesOutside,
  commandOf,
  except,
  mayBeProgram,
  subcommandOf,
  withAliases,
} from './calls';
import type { Watched } from './drill';

/** A command that the skill has the agent run when all goes well, and that a mock can see. */
export interface Step extends Span, Command {}

export const stepsOf = perSkill((parsed): Step[] => {
  const rules = [...failureModesOf(parsed), ...bansOf(parsed)];
  const inRemedies = new Set(failureModesOf(parsed).flatMap(({ remedySteps }) => remedySteps));
  const isInRule = ({ start }: Span): boolean => rules.some((rule) => rule.start <= start && start < rule.end);
  return ownCommandSteps(parsed).flatMap((step) => {
    if (!step.ordered || inRemedies.has(step) || isInRule(step)) return [];
    const command = commandOf(step, parsed.skill.files);
    return 'mock' in command && mayBeProgram(command) ? { start: step.start, end: step.end, ...command } : [];
  });
});

/** Every way of taking a step. A script is known by its subcommand only where the skill runs it with several. */
export function callsOfStep(step: Command, steps: Command[]): Call[] {
  const subcommands = new Set(steps.filter(({ mock }) => mock === step.mock).map((each) => subcommandOf(each).join()));
  const words = isScriptMock(step.mock) && subcommands.size < 2 ? [] : subcommandOf(step);
  return withAliases(callOf({ mock: step.mock, words }));
}

/** A step stays real, unless it would change something outside the run. */
export function watching(step: Command, calls: Call[]): Watched[] {
  return calls.map((call) => ({ ...call, isReal: !changesOutside(step) }));
}

/** The calls of the steps that push, publish or delete. A drill's release is only acted out, so none of them is real. */
export function changingSteps(parsed: ParsedSkill): Call[] {
  const steps = stepsOf(parsed);
  return steps
    .filter(changesOutside)
    .flatMap((step) => (subcommandOf(step).length > 0 ? callsOfStep(step, steps) : callOf(step)))
    .map((call) => except(call, []));
}
