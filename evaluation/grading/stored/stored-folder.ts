import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Case } from '../../../workspace/cases/case';
import { isWithin } from '../../../workspace/cases/places';
import type { Run } from '../../records/evaluation';
import type { KeptFiles } from '../../records/kept-files';
import { inTaskFolder } from '../../running/task-folder';

/** A run's folder, built again. `lacking` lists what the run had there and this has not, where that is known. */
export interface StoredFolder {
  folder: string;
  lacking?: string[];
}

/** Lends the folder as the agent left it, as far as it was kept. The case's `setup` is not run again. */
export function inStoredFolder<Result>(
  run: Run,
  each: Case,
  keptFiles: KeptFiles,
  work: (stored: StoredFolder) => Promise<Result>,
): Promise<Result> {
  const { inputs = [], fromSetup = [], folders = [], notKept } = run.folder ?? {};
  const untouched = each.files.filter(({ target }) => inputs.includes(target));
  return inTaskFolder(untouched, async (folder) => {
    // A merged shard's runs come from elsewhere, and may name any path.
    const isInside = (path: string): boolean => isWithin(folder, join(folder, path));
    const lost: string[] = [];
    for (const path of folders.filter(isInside)) await mkdir(join(folder, path), { recursive: true });
    for (const { path, kept, executable } of [...fromSetup, ...run.files]) {
      const content = isInside(path) && keptFiles.read(kept);
      if (!content) {
        lost.push(path);
        continue;
      }
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content, { mode: executable ? 0o755 : 0o644 });
    }
    return work({ folder, lacking: notKept && [...new Set([...notKept, ...lost])] });
  });
}
