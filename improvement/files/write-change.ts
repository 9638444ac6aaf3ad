import { chmodSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../workspace/files/write-file';
import { bytesIn, type Change } from './changes';

const [READ_BITS, EXECUTE_BITS] = [0o444, 0o111];

/** A file keeps its mode, unless the change is to that. */
export function writeChange(folder: string, { path, before, after }: Change): void {
  const file = join(folder, path);
  if (!after) {
    rmSync(file, { force: true });
    return;
  }
  writeWhole(file, bytesIn(after));
  if (after.executable === (before?.executable ?? false)) return;
  const { mode } = statSync(file);
  chmodSync(file, after.executable ? mode | ((mode & READ_BITS) >> 2) : mode & ~EXECUTE_BITS);
}
