import { homedir } from 'node:os';
import { workspaceRoots } from '../folders';

/** A call over the whole library: every open folder, and the hosts' user folders. */
export function overLibrary(command: string, ...flags: string[]): { args: string[]; cwd: string } {
  const roots = workspaceRoots();
  return {
    args: [command, ...roots, roots.length > 0 ? '--user' : '--no-workspace', ...flags],
    cwd: roots[0] ?? homedir(),
  };
}
