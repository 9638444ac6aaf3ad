import { execFileSync } from 'node:child_process';
import { folderWith } from './folder';

/** Runs git as a test's author, who has a name only for this one command. */
export function gitIn(folder: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
}

/** A repository with these files in one commit on `main`, a space in its path and no user name set. */
export function repositoryWith(files: Record<string, string | Uint8Array>) {
  const root = folderWith(files);
  gitIn(root, 'init', '--initial-branch=main');
  gitIn(root, 'add', '.');
  gitIn(root, 'commit', '--message=Start');
  return root;
}
