import type { Command } from 'commander';
import { createConnection } from 'vscode-languageserver/node';
import { startServer } from '../../server/start';

export function define(command: Command): void {
  command
    .option('--stdio', 'speak over standard input and output, which is also the default')
    .option('--clientProcessId <id>', 'end when this process does')
    .action(() => startServer(createConnection(process.stdin, process.stdout)));
}
