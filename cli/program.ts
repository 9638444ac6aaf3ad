import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { explain, type Remedy } from '../workspace/user-error';
import type { CommandEntry } from './command';
import { printAside } from './terminal-text';

const COULD_NOT_RUN = 2;

async function dispatch(groups: Record<string, CommandEntry[]>, args: string[]): Promise<void> {
  const program = new Command('skillgauge')
    .description('Lint Agent Skills, and measure whether they help.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  const called = args[0] === 'help' ? args[1] : args[0];
  for (const [heading, entries] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const { name, summary, load } of entries) {
      const command = program.command(name).description(summary);
      if (name === called) (await load()).define(command);
    }
  }
  await program.helpCommand(true).parseAsync(args, { from: 'user' });
}

/** Runs the command that this process was called with, and sets the exit code. */
export function runProgram(
  groups: Record<string, CommandEntry[]>,
  withRemedy: (message: string, remedy?: Remedy) => string,
): void {
  // `skillgauge lint | head` closes the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  dispatch(groups, process.argv.slice(2)).catch((error: unknown) => {
    const { message, remedy } = explain(error);
    if (!(error instanceof CommanderError)) printAside(`skillgauge: ${withRemedy(message, remedy)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  });
}
