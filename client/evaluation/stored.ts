import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Whether the `.skillgauge` folder of a project at or above this folder holds a path. */
export function isStored(folder: string, path: string): boolean {
  return (
    existsSync(join(folder, '.skillgauge', path)) || (dirname(folder) !== folder && isStored(dirname(folder), path))
  );
}
