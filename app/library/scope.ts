import { dirname, resolve } from 'node:path';
import type { Scope } from '../../library/survey';
import { projectRoot } from '../../workspace/project';
import { kindOf, skillFileAt } from '../../workspace/skills';

export interface ScopeRequest {
  /** The working folder. */
  folder: string;
  /** With none, the library is the working folder's project and the hosts' user folders. */
  roots: string[];
  /** Whether the hosts' user folders are added to the roots. */
  user?: boolean;
  /** False leaves the working folder's project out. */
  workspace: boolean;
}

export function scopeOf({ folder, roots, user = false, workspace }: ScopeRequest): Scope {
  if (roots.length === 0) return { roots: workspace ? [projectRoot(folder)] : [], personal: true };
  const folderAt = (path: string): string => (kindOf(path) === 'folder' ? resolve(path) : dirname(skillFileAt(path)));
  return { roots: roots.map(folderAt), personal: user };
}
