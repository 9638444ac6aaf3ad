import { type Command, Option } from 'commander';

/** A subcommand. Its code is loaded only when it is the one called. */
export interface CommandEntry {
  name: string;
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

/** `--format`, with the first choice as its default. */
export function formatOption(...formats: [string, ...string[]]): Option {
  return new Option('--format <format>', 'what to print').choices(formats).default(formats[0]);
}
