import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { Refusal } from '../workspace/refusal';
import { caseCommands } from './cases/commands';
import { evaluationCommands } from './evaluation/commands';
import { improvementCommands } from './improvement/commands';
import { lessonsCommands } from './lessons/commands';
import { libraryCommands } from './library/commands';
import { lintingCommands } from './linting/commands';
import { runnersCommands } from './runners/commands';
import { printAside } from './terminal-text';

const COULD_NOT_RUN = 2;

async function main(args: string[]): Promise<void> {
  const program = new Command('skillgauge')
    .description('Lint Agent Skills, and measure whether they help.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  const called = args[0] === 'help' ? args[1] : args[0];
  const entries = [
    lintingCommands,
    evaluationCommands,
    caseCommands,
    runnersCommands,
    improvementCommands,
    libraryCommands,
    lessonsCommands,
  ].flat();
  for (const { name, summary, load } of entries) {
    const command = program.command(name).description(summary);
    if (name === called) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

/** A refusal or a system error (a full disk, no permission) explains itself; anything else is a bug, with its stack. */
function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error instanceof Refusal || 'syscall' in error ? error.message : (error.stack ?? error.message);
}

// `skillgauge lint | head` closes the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof CommanderError)) printAside(`skillgauge: ${explain(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
});
