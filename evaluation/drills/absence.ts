import type { FailureMode } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { absenceWords } from '../../rubric/words/outcomes';
import { isScriptMock } from '../../workspace/cases/case';
import { isKnownProgram } from './calls';
import type { Symptom } from './drill';
import { isHousekeeping, scriptImporting, stepInPlace } from './failing-step';
import type { Remedy } from './remedy';
import { writtenSteps } from './steps';

export const NOT_FOUND = 127;
const VERSION = /^-*version$/;
const CHECK = /(?:^|`)(?:(?:command -v|which) ([\w-]+)|([\w-]+) --version)/gm;
const INSTALLS = /^(?:install|i|add)$/;
/** A check further above a failure mode than this many characters is not what "if missing" means. */
const REACH = 150;

/** The name that a symptom gives to what is absent. It is empty in "if not installed". */
function nameIn(symptom: string): string | undefined {
  const words = symptom.replace(/[`"'“”]/g, '');
  const { message, zshMessage, lookup, phrase } = absenceWords;
  const found = message.exec(words) ?? zshMessage.exec(words) ?? lookup.exec(words) ?? phrase.exec(words);
  return found ? (found[1] ?? '').toLowerCase() : undefined;
}

/** The names in what a remedy installs: `acme` of `npm i @acme/cli`, and `acme-cli` of `brew install acme-cli`. */
function installedBy({ commands, forUser }: Remedy): string[] {
  return [...commands, ...forUser]
    .filter(({ words }) => words.some((word) => INSTALLS.test(word)))
    .flatMap(({ words }) => words.slice(words.findIndex((word) => INSTALLS.test(word)) + 1))
    .filter((word) => !word.startsWith('-'))
    .flatMap((word) => word.split(/[@/=<>[]/))
    .flatMap((name) => [name, name.replace(/-cli$/, '')]);
}

/** What "if not installed" means: the program whose presence was just checked, or the one that the remedy installs. */
function nameMeant(mode: FailureMode, remedy: Remedy, parsed: ParsedSkill): string | undefined {
  const above = parsed.document.text.slice(Math.max(0, mode.start - REACH), mode.start);
  const checked = [...above.matchAll(CHECK)].map(([, lookedUp, asked]) => lookedUp ?? asked);
  if (checked.length > 0) return new Set(checked).size === 1 ? checked[0] : undefined;
  const check = stepInPlace(mode, parsed);
  if (check && !isScriptMock(check.mock) && check.words.some((word) => VERSION.test(word))) return check.mock;
  return installedBy(remedy).find((name) =>
    writtenSteps(parsed).some(({ mock, isInBlock }) => isInBlock && mock === name),
  );
}

/** How a run shows a symptom that says that a program, or a script's Python package, is not installed. */
export function absenceOf(mode: FailureMode, remedy: Remedy, parsed: ParsedSkill): Symptom | undefined {
  const written = nameIn(mode.symptom);
  const name = written === '' ? nameMeant(mode, remedy, parsed) : written;
  if (!name || isHousekeeping(name)) return undefined;
  const isRun = writtenSteps(parsed).some(
    (step) =>
      step.mock === name && (step.isInBlock || (step.ordered && (isKnownProgram(step) || step.words.length > 0))),
  );
  if (isRun) return { step: { mock: name, words: [] }, exit: NOT_FOUND, message: `${name}: command not found` };
  const step = installedBy(remedy).includes(name) ? scriptImporting(name, parsed) : undefined;
  return step && { step, exit: 1, message: `ModuleNotFoundError: No module named '${name}'` };
}
