import { realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { isWithin } from '../../workspace/cases/places';
import { hashOf, skillHash } from '../../workspace/fingerprint';
import { inScratchFolder } from '../runners/run-folder';
import type { RunContext, Surroundings } from './design';
import { copySkill, skillRecord } from './subject';

const ALONE: Surroundings = { used: [], notFound: [], installedCopies: [], projectCopies: [] };

export function surroundingsIn(
  { surroundingsOf }: Pick<RunContext, 'surroundingsOf'>,
  skillFile: string,
): Surroundings {
  return surroundingsOf?.(skillFile) ?? ALONE;
}

/** Both arms have the used skills, so a stored baseline holds only while they are the same. */
export function usedSkillsHash({ used }: Surroundings): string | undefined {
  return used.length > 0 ? hashOf(used.map((file) => skillHash(file)).sort()) : undefined;
}

/** Lends copies of the skills that one uses, each in a folder of its name. */
export async function withUsedSkills<Result>(
  skillFile: string,
  { used }: Surroundings,
  work: (folders: string[]) => Promise<Result>,
): Promise<Result> {
  if (used.length === 0) return work([]);
  const own = realpathSync.native(dirname(skillFile));
  return inScratchFolder(async (scratch) => {
    const folders: string[] = [];
    for (const file of used) {
      const folder = join(scratch, skillRecord(file).name);
      await copySkill(file, undefined, folder);
      // The skill under test may lie inside one that it uses, and must not reach the without arm that way.
      if (isWithin(dirname(file), own))
        await rm(join(folder, relative(dirname(file), own)), { recursive: true, force: true });
      folders.push(folder);
    }
    return work(folders);
  });
}
