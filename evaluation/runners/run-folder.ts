import { lstatSync, mkdirSync, mkdtempSync, realpathSync, rmdirSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { hookScripts } from './mocks/script-hooks';
import type { RunRequest } from './runner';

/** Where the specification's hosts look for a project's skills. */
export const SHARED_SKILLS = '.agents/skills';

/** Set inside a git hook, they would point a run's git at the author's repository. */
export const NO_GIT = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

const OWNER_ONLY = 0o700;

/** Copies to where an agent looks the skills that are used, and in the with-skill arm the skill itself. */
export async function installSkills(request: RunRequest, skills: string): Promise<void> {
  const { folder, skillName, skillFolder, usedSkills = [] } = request;
  const install = (source: string, name: string): Promise<void> =>
    cp(source, join(folder, skills, name), { recursive: true, dereference: true });
  for (const used of usedSkills) await install(used, basename(used));
  if (!skillFolder) return;
  await install(skillFolder, skillName);
  await hookScripts(join(folder, skills, skillName), request.mocks?.scripts ?? []);
}

/** Holds every run and staged skill of this user, so that one mount hides those that do not exist yet. */
export function scratchRoot(): string {
  return join(tmpdir(), `skillgauge-work-${process.getuid?.() ?? 'user'}`);
}

export async function makeScratchFolder(root: string = scratchRoot()): Promise<string> {
  for (let tries = 1; ; tries++) {
    try {
      mkdirSync(root, { recursive: true, mode: OWNER_ONLY });
      const { uid } = lstatSync(root);
      if (uid === (process.getuid?.() ?? uid)) return realpathSync.native(mkdtempSync(join(root, 'work-')));
      throw new UserError(
        t(
          `${root} belongs to another user, who could read the runs. Remove it, or set TMPDIR.`,
          `${root} 属于另一位用户，对方可以读取运行内容。请删除它，或设置 TMPDIR。`,
        ),
      );
    } catch (error) {
      // Whoever leaves the root empty removes it, which can happen between the steps above.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || tries === 5) throw error;
    }
  }
}

export async function removeScratchFolder(folder: string): Promise<void> {
  // A folder that an agent made read-only, or that Windows still holds, is not worth a finished run.
  await rm(folder, { recursive: true, force: true, maxRetries: 3 })
    .then(() => rmdirSync(dirname(folder)))
    .catch(() => undefined);
}

/** Lends an empty folder for the length of some work. */
export async function inScratchFolder<Result>(
  work: (folder: string) => Promise<Result>,
  root?: string,
): Promise<Result> {
  const folder = await makeScratchFolder(root);
  try {
    return await work(folder);
  } finally {
    await removeScratchFolder(folder);
  }
}
