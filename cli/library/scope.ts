import type { Command } from 'commander';

/** The arguments of a `ScopeRequest`. */
export function addScope(command: Command): Command {
  return command
    .argument('[roots...]', "these trees alone (default: this project and the hosts' user folders)")
    .option('--user', "add the hosts' user folders to the roots")
    .option('--no-workspace', "leave this project out: the hosts' user folders alone");
}
