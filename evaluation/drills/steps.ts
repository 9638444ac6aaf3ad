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
  isKnownProgram,
  mayBeProgram,
  subcommandOf,
  VERB,
  withAliases,
} from './calls';
import type { Watched } from './drill';

/** A command that the skill has the agent run when all goes well, and that a mock can see. */
export interface Step extends Span, Command {}

const SHELL_LANGUAGE = /sh|console|terminal/;

/** The commands that SKILL.md writes outside its failure modes and bans. */
export const writtenSteps = perSkill((parsed): (Step & { ordered: boolean; isInBlock: boolean })[] => {
  const rules = [...failureModesOf(parsed), ...bansOf(parsed)];
  const inRemedies = new Set(failureModesOf(parsed).flatMap(({ remedySteps }) => remedySteps));
  const isInRule = ({ start }: Span): boolean => rules.some((rule) => rule.start <= start && start < rule.end);
  return ownCommandSteps(parsed).flatMap((step) => {
    if (inRemedies.has(step) || isInRule(step)) return [];
    const { start, end, ordered, line } = step;
    const command = commandOf(step, parsed.skill.files);
    if ('reason' in command || !mayBeProgram(command)) return [];
    // A block with no language may hold prose, or a sample of output.
    const isShell = !('lines' in line.place) || SHELL_LANGUAGE.test(line.place.language) || / --?[a-z]/.test(line.text);
    return isShell || isKnownProgram(command)
      ? { start, end, ordered, isInBlock: 'lines' in line.place, ...command }
      : [];
  });
});

/** The plain words that a command opens with, any of which may be a subcommand. */
function leadingWords({ words }: Command): string[] {
  const end = words.findIndex((word) => !/^[a-z][a-z\d:_-]*$/.test(word));
  return end < 0 ? words : words.slice(0, end);
}

/** A text calls `acme quota delete-quota` by its last words alone, which no shell would find. */
export function withProgram(command: Command, parsed: ParsedSkill): Command {
  const { mock, words } = command;
  const whole = writtenSteps(parsed).filter((step) => step.isInBlock || isKnownProgram(step) || !VERB.test(step.mock));
  if (isKnownProgram(command) || whole.some((step) => step.isInBlock && step.mock === mock)) return command;
  const owner = whole
    .toSorted((a, b) => Number(b.isInBlock) - Number(a.isInBlock))
    .find(
      (step) =>
        step.mock !== mock &&
        !/^(?:sudo|which|\w+x|uv|pip3?|p?npm|yarn|bun|poetry|brew|apt(?:-get)?)$/.test(step.mock) &&
        (isKnownProgram(step) ? subcommandOf(step) : leadingWords(step)).includes(mock),
    );
  if (owner) return { mock: owner.mock, words: [...owner.words.slice(0, owner.words.indexOf(mock) + 1), ...words] };
  const isOperation = (word = ''): boolean => VERB.test(word) && word.includes('-');
  const tool = isOperation(mock) && whole.find((step) => isOperation(subcommandOf(step).at(-1)));
  return tool ? { mock: tool.mock, words: ['…', mock, ...words] } : command;
}

export const stepsOf = perSkill((parsed): Step[] =>
  writtenSteps(parsed)
    .filter(({ ordered }) => ordered)
    .map(({ start, end, ...command }) => {
      const { mock, words } = withProgram(command, parsed);
      return { start, end, mock, words };
    }),
);

/** A known program, or one that the skill itself runs. */
export const isFamiliar = (command: Command, parsed: ParsedSkill): boolean =>
  isKnownProgram(command) || stepsOf(parsed).some(({ mock }) => mock === command.mock);

/** The words that tell a step from the skill's others: `flow debug`, where it runs `flow check` too. */
function tellingWords(step: Command, steps: Command[]): string[] {
  if (step.words[0] === '…') return step.words.slice(0, 2);
  const subcommand = subcommandOf(step);
  const alike = steps.filter(({ mock }) => mock === step.mock);
  // A script is known by its subcommand only where the skill runs it with several.
  if (isScriptMock(step.mock))
    return alike.some((each) => subcommandOf(each).join() !== subcommand.join()) ? subcommand : [];
  if (isKnownProgram(step) || subcommand.some((word) => VERB.test(word))) return subcommand;
  const own = leadingWords(step);
  const partings = alike.map(leadingWords).map((other) => own.findIndex((word, at) => word !== (other[at] ?? word)));
  const verb = own.findIndex((word) => VERB.test(word));
  const length = Math.min(Math.max(-1, ...partings), verb < 0 ? own.length : verb) + 1;
  return length > subcommand.length ? own.slice(0, length) : subcommand;
}

export function nameOf(step: Command, parsed: ParsedSkill): string {
  return [step.mock, ...tellingWords(step, stepsOf(parsed))].join(' ');
}

/** Every way of taking a step. */
export function callsOfStep(step: Command, steps: Command[]): Call[] {
  return withAliases(callOf({ mock: step.mock, words: tellingWords(step, steps) }));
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
