import { type Command, type CommandOptions, InvalidArgumentError, Option } from 'commander';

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

/** The flag that sets an option of a request: `maxRuns` is `--max-runs`. */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

/** Adds a subcommand that prints text or JSON. */
export function addSubcommand(parent: Command, usage: string, summary: string, options?: CommandOptions): Command {
  return parent.command(usage, options).description(summary).addOption(formatOption('text', 'json'));
}

/** Reads an option that is a whole number above 0. */
export function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}
