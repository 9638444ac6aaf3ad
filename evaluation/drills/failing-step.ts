import { posix } from 'node:path';
import { stepAround } from '../../rubric/instructions/stakes';
import type { FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { isScriptMock } from '../../workspace/cases/case';
import { type Command, isKnownProgram, parseCommand, readsOnly, subcommandOf } from './calls';
import { stepsOf } from './steps';

const INSTALLS_FOR_PYTHON = /^(?:pip3?|uv|conda|poetry)$/;
const ANY_PYTHON: Command = { mock: 'python', words: [] };

const nameOf = (step: Command): string => `${step.mock} ${subcommandOf(step)}`;
const only = (found: Command[]): Command | undefined => (new Set(found.map(nameOf)).size === 1 ? found[0] : undefined);
const workingSteps = (parsed: ParsedSkill): Command[] =>
  stepsOf(parsed).filter((step) => !readsOnly(step) && !/^(?:mkdir|chmod|cp|mv|rm|touch)$/.test(step.mock));

/** The command that a piece of code means: `gh`, `export.py` or `git push`. */
export function stepNamed(code: string, parsed: ParsedSkill): Command | undefined {
  const named = parseCommand(code, parsed.skill.files);
  if ('reason' in named) return undefined;
  const [subcommand] = subcommandOf(named);
  const alike = stepsOf(parsed).filter(({ mock }) => mock === named.mock);
  const step = subcommand
    ? alike.find(({ words }) => words.includes(subcommand))
    : (alike.find((each) => !readsOnly(each)) ?? alike[0]);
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
  return (
    named ??
    only(workingSteps(parsed).filter(isMentioned)) ??
    stepsOf(parsed).findLast(({ start }) => own && own.start <= start && start < mode.start) ??
    only(workingSteps(parsed))
  );
}

/**
 * Troubleshooting often gives an error and its cure, and no step. The agent is then shown the error by a step that the
 * cure bears on: Python for a package, else a step of the cure's own program, else the skill's first script.
 */
export function stepForCure(cure: Command | undefined, parsed: ParsedSkill): Command | undefined {
  const steps = workingSteps(parsed).filter((step) => !INSTALLS_FOR_PYTHON.test(step.mock));
  const scripts = steps.filter(({ mock }) => isScriptMock(mock) && mock !== cure?.mock);
  if (cure && INSTALLS_FOR_PYTHON.test(cure.mock))
    return scripts.find(({ mock }) => mock.endsWith('.py')) ?? ANY_PYTHON;
  return steps.find(({ mock }) => mock === cure?.mock) ?? scripts[0] ?? steps[0];
}
