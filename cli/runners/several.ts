import type { Command } from 'commander';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

const REPEATABLE = ['runner', 'command', 'model'] as const;

/**
 * Lets a command take `--runner`, `--command` and `--model` more than once, and gives the reader of the runners that
 * they name. A flag that is given once holds for all; those that are repeated are paired in order.
 */
export function allowSeveralRunners(command: Command): () => RunnerOptions[] {
  const given = new Map(REPEATABLE.map((name) => [name, [] as string[]]));
  command.options.find((option) => option.long === '--model')?.argParser((name) => name);
  for (const [name, values] of given) command.on(`option:${name}`, (value: string) => values.push(value));
  return () => {
    const repeated = [...given].filter(([, values]) => new Set(values).size > 1);
    const [count = 0, ...otherCounts] = new Set(repeated.map(([, values]) => values.length));
    if (otherCounts.length > 0) {
      const flags = repeated.map(([name]) => `--${name}`).join(', ');
      throw new UserError(
        t(
          `Repeated flags are paired in order, so give each of these as often as the other: ${flags}.`,
          `重复的参数按顺序配对，因此以下参数出现的次数必须相同：${flags}。`,
        ),
      );
    }
    const runners = Array.from({ length: count }, (_, index) =>
      Object.fromEntries(repeated.map(([name, values]) => [name, values[index]])),
    );
    return [...new Map(runners.map((runner) => [JSON.stringify(runner), runner])).values()];
  };
}
