import { posix } from 'node:path';
import { bare } from '../instructions/speech';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import type { Exit } from '../scripts/script';
import { opens } from '../words/cues';
import { programFailures } from '../words/program-failures';
import { optionalPrograms } from '../words/programs';
import { markdownFilesOf } from './markdown-files';
import { scriptAt } from './shipped-scripts';
import { type CommandStep, commandStepsIn } from './steps';

/** A known way in which a command fails. Where it is read from a script, `start` and `end` index that script. */
export type StepFailure = Partial<Exit>;

/** A script or a program that SKILL.md has the agent run, with the ways in which it is known to fail. */
export interface FallibleStep {
  /** As its author would call it: `total.py`, `git push`. */
  name: string;
  /** Each place that runs it. */
  steps: [CommandStep, ...CommandStep[]];
  failures: StepFailure[];
}

const OPTIONAL_PROGRAM = new RegExp(`^${optionalPrograms}$`);
const USAGE_CODE = 64;
const NOT_FOUND = { code: 127, message: 'command not found' };
/** From here up, a code tells of a signal, such as the user's Ctrl-C. */
const FIRST_SIGNAL_CODE = 129;

/** The commands of SKILL.md alone. */
export function ownCommandSteps(parsed: ParsedSkill): CommandStep[] {
  const [own] = markdownFilesOf(parsed);
  return own ? commandStepsIn(parsed, own) : [];
}

export function commandText({ program, args }: CommandStep): string {
  return [program, ...args].map(({ value }) => value).join(' ');
}

/** A wrong call is the text's fault, and no failure for the agent to answer. */
function isRunTimeFailure({ code = 1, message = '' }: Exit): boolean {
  return code < FIRST_SIGNAL_CODE && code !== USAGE_CODE && !opens('usageMessage', bare(message));
}

function failuresOf(step: CommandStep, { skill }: ParsedSkill): Omit<FallibleStep, 'steps'> | undefined {
  if (step.script) {
    const exits = scriptAt(skill.files, step.script)?.exits.filter(isRunTimeFailure) ?? [];
    const distinct = new Map(exits.toReversed().map((exit) => [`${exit.code} ${exit.message}`, exit]));
    return { name: posix.basename(step.script), failures: [...distinct.values()].sort((a, b) => a.start - b.start) };
  }
  const command = commandText(step);
  for (const [pattern, failures] of programFailures) {
    const name = pattern.exec(command)?.[0];
    if (name) return { name, failures };
  }
  return OPTIONAL_PROGRAM.test(step.program.value) ? { name: step.program.value, failures: [NOT_FOUND] } : undefined;
}

const isWork = ({ ordered, targetArgs }: CommandStep): boolean =>
  ordered && !targetArgs.some(({ value }) => value === '--help');

/** Each shipped script and known program once. A script that is not shipped may be a placeholder, and is left out. */
export const fallibleStepsOf = perSkill((parsed): FallibleStep[] => {
  const found = new Map<string, FallibleStep>();
  for (const step of ownCommandSteps(parsed).filter(isWork)) {
    const known = failuresOf(step, parsed);
    if (!known) continue;
    const key = step.script ?? known.name;
    if (found.has(key)) found.get(key)?.steps.push(step);
    else found.set(key, { ...known, steps: [step] });
  }
  return [...found.values()];
});
