import { cp, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunRequest } from './runner';

/** Where the specification's hosts look for a project's skills. */
export const SHARED_SKILLS = '.agents/skills';

/** In the with-skill arm, copies the skill to where an agent looks. */
export async function installSkill({ folder, skillName, skillFolder }: RunRequest, skills: string): Promise<void> {
  if (skillFolder) await cp(skillFolder, join(folder, skills, skillName), { recursive: true, dereference: true });
}

/** Lends an empty folder for the length of some work. */
export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'work-')));
  try {
    return await work(folder);
  } finally {
    // A folder that an agent made read-only, or that Windows still holds, is not worth a finished run.
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}
