import { homedir } from 'node:os';
import type { ListRequest } from '../../app/library/list';
import { workspaceRoots } from '../folders';

/** A request about the whole library: every open folder, and the hosts' user folders. Linting spares a core for typing. */
export function wholeLibrary({ score = false } = {}): ListRequest {
  const roots = workspaceRoots();
  return { folder: roots[0] ?? homedir(), roots, user: true, workspace: false, score, spareCores: 1 };
}
