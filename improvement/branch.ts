import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  addWorktree,
  commitFiles,
  freeBranchName,
  git,
  removeWorktree,
  resolveRevision,
  temporaryWorktreePath,
} from '../workspace/git';
import { SETTINGS_FILE } from '../workspace/project';
import { writeWhole } from '../workspace/write-file';
import { saveLoop } from './history';
import { type Attempt, keptAttempts, type Loop } from './record';
import { commitMessage, trailerOf } from './reports/commit-message';
import type { SkillInRepository } from './repository';
import type { Session } from './session';

const MAX_SLUG = 60;

const tipOf = ({ repository }: SkillInRepository, { branch }: Loop): Promise<string | undefined> =>
  resolveRevision(repository, `refs/heads/${branch}`);

/** Deletes a loop's branch where it holds nothing. Git itself refuses one that is checked out or unmerged. */
export async function dropEmptyBranch(place: SkillInRepository, loop: Loop): Promise<void> {
  if ((await tipOf(place, loop)) !== loop.base) return;
  await git(place.repository, ['branch', '--delete', loop.branch]).catch(() => undefined);
}

/** A name that no branch has. The empty branch of the last loop gives way, or each question would leave one behind. */
export async function newBranchName(place: SkillInRepository, name: string, last: Loop | undefined): Promise<string> {
  if (last?.finishedAt) await dropEmptyBranch(place, last);
  const slug = (name.match(/[\p{L}\p{N}]+/gu) ?? ['skill']).join('-').slice(0, MAX_SLUG);
  // Git cannot have both a branch `skillgauge` and branches under `skillgauge/`.
  const joint = (await resolveRevision(place.repository, 'refs/heads/skillgauge')) ? '-' : '/';
  return freeBranchName(place.repository, `skillgauge${joint}improve-${slug}`);
}

export async function closeWorktree({ repository }: SkillInRepository, loop: Loop): Promise<void> {
  if (loop.worktree) await removeWorktree(repository, loop.worktree);
  loop.worktree = undefined;
}

/** The commit of an attempt, where a kill came between making it and noting it. */
async function unnotedCommit(place: SkillInRepository, loop: Loop, attempt: Attempt): Promise<string | undefined> {
  const tip = await tipOf(place, loop);
  const message =
    tip && (await git(place.repository, ['show', '--no-patch', '--no-show-signature', '--format=%B', tip]));
  return message?.includes(trailerOf(attempt)) ? tip : undefined;
}

/** False where the author has since deleted the branch, or committed to it. */
export async function isBranchIntact(place: SkillInRepository, loop: Loop): Promise<boolean> {
  const kept = keptAttempts(loop);
  const last = kept.at(-1);
  if (last && !last.commit) last.commit = await unnotedCommit(place, loop, last);
  const expected = kept.findLast(({ commit }) => commit)?.commit ?? loop.base;
  return ((await tipOf(place, loop)) ?? loop.base) === expected;
}

/** Checks the loop's branch out, making it if need be, and gives the path of SKILL.md there. */
export async function openWorktree(place: SkillInRepository, loop: Loop): Promise<string> {
  const { repository, root } = place;
  const worktree = temporaryWorktreePath(repository);
  // Noted first, so that the next sitting can clear it away after a kill.
  saveLoop(root, Object.assign(loop, { worktree }));
  // Only this loop writes its branch, so a lock on it is what a kill left.
  const lock = await git(repository, ['rev-parse', '--git-path', `refs/heads/${loop.branch}.lock`]);
  rmSync(resolve(repository, lock), { force: true });
  await addWorktree(repository, worktree, loop.branch, loop.base);
  // Runs are filed by their path from the project's root, which uncommitted settings may be all that marks.
  const settings = join(worktree, relative(repository, root), SETTINGS_FILE);
  if (root !== repository && !existsSync(settings)) writeWhole(settings, '{}');
  return join(worktree, place.path);
}

/** The one moment at which a SKILL.md is written. A reverted candidate never reaches the disk as one. */
export function commitAttempt({ loop, workFile }: Session, attempt: Attempt): Promise<string> {
  writeWhole(workFile, attempt.candidate);
  return commitFiles(dirname(workFile), [basename(workFile)], commitMessage(loop, attempt));
}
