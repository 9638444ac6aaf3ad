import { type Command, InvalidArgumentError, Option } from 'commander';
import { LIMITS, type Limit } from '../../app/evaluation/run-context';
import { evaluationSettings } from '../../workspace/settings/evaluation';
import { flagOf } from '../command';
import { addRunnerOptions } from '../runners/options';

const UNITS: Partial<Record<Limit, string>> = { timeout: 'seconds', margin: 'rate', maxCost: 'usd' };

/** A flag takes what its setting takes, and has the same help. */
function limitOption(limit: Limit): Option {
  const flags = `${flagOf(limit)} <${UNITS[limit] ?? 'n'}>`;
  const schema = evaluationSettings.shape[LIMITS[limit]];
  return new Option(flags, schema.description).helpGroup('Limits:').argParser((text) => {
    const parsed = schema.safeParse(Number(text.replace(/^\$/, '').trim() || Number.NaN));
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`${parsed.error.issues[0]?.message}.`);
  });
}

export function addLimitOptions(command: Command, limits: Limit[]): Command {
  for (const limit of limits) command.addOption(limitOption(limit));
  return command;
}

/** The flags of every command that makes runs. Its options then extend `RunOptions`. */
export function addRunOptions(command: Command): Command {
  command.option('-y, --yes', 'agree to the cost beforehand');
  return addRunnerOptions(addLimitOptions(command, Object.keys(LIMITS) as Limit[]));
}

/** For a flag that may be repeated. One that took many values would swallow the skill after it. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addCaseOption(command: Command): Command {
  return command.option('--case <id>', 'only this case; may be repeated', collect);
}

/** The first argument of a command that works on one skill. */
export function addSkillArgument(command: Command): Command {
  return command.argument('[skill]', "a SKILL.md or a skill's folder", '.');
}
