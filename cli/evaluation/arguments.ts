import { InvalidArgumentError } from 'commander';
import type { EvaluationSetup } from '../../evaluation/store/record';

const MOST_SHARDS = 1000;

export function shardOf(text: string): EvaluationSetup['shard'] {
  const [index = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Expected I/N, such as 1/4, with I from 1 to N and N at most ${MOST_SHARDS}.`);
}

/** For a flag that may be repeated. One that took many values would swallow the skill after it. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
