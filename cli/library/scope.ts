import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Scope } from '../../library/survey';
import { projectRoot } from '../../workspace/project';
import { kindOf, skillFileAt } from '../../workspace/skills';

export interface ScopeFlags {
  user?: boolean;
  workspace: boolean;
}

export function addScope(command: Command): Command {
  return command
    .argument('[roots...]', "these trees alone (default: this project and the hosts' user folders)")
    .option('--user', "add the hosts' user folders to the roots")
    .option('--no-workspace', "leave this project out: the hosts' user folders alone");
}

export function scopeOf(roots: string[], { user = false, workspace }: ScopeFlags): Scope {
  if (roots.length === 0) return { roots: workspace ? [projectRoot(process.cwd())] : [], personal: true };
  const folderAt = (path: string): string => (kindOf(path) === 'folder' ? resolve(path) : dirname(skillFileAt(path)));
  return { roots: roots.map(folderAt), personal: user };
}
