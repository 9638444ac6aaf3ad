import { posix } from 'node:path';
import { contentWords } from '../../rubric/instructions/empty-advice';
import { describes, type FailureMode, failureModesOf } from '../../rubric/model/failure-modes';
import { fallibleStepsOf, type StepFailure } from '../../rubric/model/step-failures';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { find } from '../../rubric/words/cues';
import { symptomWords } from '../../rubric/words/outcomes';
import { isScriptMock } from '../../workspace/cases/case';
import type { Command } from './calls';
import { stepForCure, stepMeant, stepNamed } from './failing-step';

/** A failure as the agent is to meet it. */
export interface Symptom {
  step: Command;
  exit: number;
  message: string;
}

const NOT_FOUND = 127;
const QUOTATION = /"([^"]{3,})"|“([^”]{2,})”|「([^」]{2,})」/g;
const READS_AS_MESSAGE = /\s|Error|^[A-Z_]{4,}$|^\d{3}$|[\u4e00-\u9fff]/;

/** The known failure that a mode speaks of. Its exit code counts for more than its words. */
function failureMeant(mode: FailureMode, failures: StepFailure[]): StepFailure | undefined {
  const coded = failures.filter(({ code }) => code !== undefined && mode.exitCodes.includes(code));
  const isQuoted = ({ message = '' }: StepFailure): boolean =>
    mode.symptomCode.some((code) => /\s/.test(code) && message.includes(code));
  // Many things are "not found", and few of them are the program.
  const isDescribed = (failure: StepFailure): boolean => failure.code !== NOT_FOUND && describes(mode.symptom, failure);
  const pool = mode.exitCodes.length > 0 ? coded : failures;
  return pool.find(isQuoted) ?? pool.find(isDescribed) ?? coded[0];
}

/** What a symptom quotes, but for commands and exit codes. */
function quotationsIn(mode: FailureMode, prose: string, parsed: ParsedSkill): string[] {
  const isExitCode = (code: string): boolean => mode.exitCodes.includes(Number(code.replace(/^exit\D*/i, '')));
  return [
    ...mode.symptomCode.filter((code) => !stepNamed(code, parsed) && !isExitCode(code)),
    ...[...prose.matchAll(QUOTATION)].map((match) => match.slice(1).join('')),
  ];
}

/** Absent where the symptom is no failure of a command. `cure` is the remedy's first command. */
export function symptomOf(mode: FailureMode, cure: Command | undefined, parsed: ParsedSkill): Symptom | undefined {
  const prose = mode.symptom.replace(/`[^`]*`/g, ' ');
  const quoted = quotationsIn(mode, prose, parsed);
  const isNamed = mode.symptomCode.some((code) => stepNamed(code, parsed));
  const said = quoted.find((words) => READS_AS_MESSAGE.test(words) || symptomWords.printing.test(prose));
  const tellsOfError = symptomWords.failing.test(mode.symptom) || symptomWords.error.test(mode.symptom);
  const step = stepMeant(mode, parsed) ?? (tellsOfError && (cure || said) ? stepForCure(cure, parsed) : undefined);
  if (!step) return undefined;
  const name = posix.basename(step.mock);
  const isAbsent = symptomWords.absent.test(prose) && (isNamed || prose.split(/[^\w-]/).includes(name));
  if (isAbsent && quoted.length === 0 && !isScriptMock(step.mock))
    return { step, exit: NOT_FOUND, message: `${name}: command not found` };
  const known = fallibleStepsOf(parsed).find((each) => each.name === mode.step?.name && each.name.startsWith(name));
  const failures = known?.failures ?? [];
  const meant = failureMeant(mode, failures);
  const isPlainFailure = symptomWords.failing.test(prose);
  const isFailure = isPlainFailure || (tellsOfError && (isNamed || cure || symptomWords.printing.test(prose)));
  if (!meant && mode.exitCodes.length === 0 && !said && !isFailure) return undefined;
  // A failure that another line answers would call for that line's remedy.
  const isFree = (failure: StepFailure): boolean =>
    failure.code !== NOT_FOUND && failureModesOf(parsed).every((other) => failureMeant(other, failures) !== failure);
  const saysOnlyThatItFails = contentWords(prose.replace(symptomWords.failing, ' ')).length <= 1;
  const isUnspecific = isPlainFailure && saysOnlyThatItFails && quoted.length === 0 && mode.exitCodes.length === 0;
  const failure = meant ?? (isUnspecific ? failures.find(isFree) : undefined);
  const printed = failure?.message?.replaceAll('…', '...');
  const condition = find('conditionStart', mode.symptom);
  const inWords = mode.symptom
    .slice(condition?.from === 0 ? condition.to : 0)
    .replaceAll('`', '')
    .trim();
  return {
    step,
    exit: mode.exitCodes.find((code) => code > 0 && code < 256) ?? failure?.code ?? 1,
    message: printed && (!said || printed.includes(said)) ? printed : (said ?? inWords),
  };
}
