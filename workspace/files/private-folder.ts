import { appendFileSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Makes a folder that git ignores, with no change to the user's own ignore file. */
export function privateFolder(folder: string): string {
  const ignore = join(folder, '.gitignore');
  mkdirSync(folder, { recursive: true });
  // Never rewritten, and by no temporary file: a kill at either would leave something for git to see.
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) appendFileSync(ignore, '*\n');
  return folder;
}
