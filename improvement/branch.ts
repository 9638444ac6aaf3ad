import { existsSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isWithin } from '../workspace/cases/places';
import { personalFiles } from '../workspace/content/content-files';
import { readSkillFile } from '../workspace/content/skill-files';
import { writeWhole } from '../workspace/files/write-file';
import {
  addWorktree,
  freeBranchName,
  git,
  gitAsAuthor,
  removeWorktree,
  resolveRevision,
  temporaryWorktreePath,
} from '../workspace/git/git';
import { SETTINGS_FILE } from '../workspace/project';
import { commitMessage, trailerOf } from './commit-message';
import { type Change, changesOf, storedFile } from './files/changes';
import { writeChange } from './files/write-change';
import { saveLoop } from './history';
import { type Attempt, keptAttempts, type Loop } from './record';
import type { SkillInRepository } from './repository';
import type { Session } from './session';

const MAX_SLUG = 60;

const tipOf = ({ repository }: SkillInRepository, { branch }: Loop): Promise<string | undefined> =>
  resolveRevision(repository, `refs/heads/${branch}`);

/** Deletes a loop's branch if it has no commits. Git itself refuses to delete one that is checked out or unmerged. */
export async function dropEmptyBranch(location: SkillInRepository, loop: Loop): Promise<void> {
  if ((await tipOf(location, loop)) !== loop.base) return;
  await git(location.repository, ['branch', '--delete', loop.branch]).catch(() => undefined);
}

/** Finds an unused branch name. The last loop's branch is deleted if it is empty, so that empty branches do not pile up. */
export async function newBranchName(
  location: SkillInRepository,
  name: string,
  last: Loop | undefined,
): Promise<string> {
  if (last?.finishedAt) await dropEmptyBranch(location, last);
  const slug = (name.match(/[\p{L}\p{N}]+/gu) ?? ['skill']).join('-').slice(0, MAX_SLUG);
  // Git cannot have both a branch `skillgauge` and branches under `skillgauge/`.
  const joint = (await resolveRevision(location.repository, 'refs/heads/skillgauge')) ? '-' : '/';
  return freeBranchName(location.repository, `skillgauge${joint}improve-${slug}`);
}

export async function closeWorktree({ repository }: SkillInRepository, loop: Loop): Promise<void> {
  if (loop.worktree) await removeWorktree(repository, loop.worktree);
  loop.worktree = undefined;
}

/** Finds an attempt's commit when the process was killed after committing but before recording it. */
async function unrecordedCommit(
  location: SkillInRepository,
  loop: Loop,
  attempt: Attempt,
): Promise<string | undefined> {
  const tip = await tipOf(location, loop);
  const message =
    tip && (await git(location.repository, ['show', '--no-patch', '--no-show-signature', '--format=%B', tip]));
  return message?.includes(trailerOf(attempt)) ? tip : undefined;
}

/** False where the author has since deleted the branch, or committed to it. */
export async function isBranchIntact(location: SkillInRepository, loop: Loop): Promise<boolean> {
  const kept = keptAttempts(loop);
  const last = kept.at(-1);
  if (last && !last.commit) last.commit = await unrecordedCommit(location, loop, last);
  const expected = kept.findLast(({ commit }) => commit)?.commit ?? loop.base;
  return ((await tipOf(location, loop)) ?? loop.base) === expected;
}

/** A committed link may lead out of the worktree, even to the author's own files, so such a link is removed first. */
function writeInWorktree(folder: string, change: Change): void {
  let path = folder;
  for (const name of change.path.split('/')) {
    path = join(path, name);
    if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    if (!existsSync(path) || !isWithin(folder, realpathSync.native(path))) rmSync(path);
  }
  writeChange(folder, change);
}

function copyIntoWorktree(from: string, to: string, paths: string[]): void {
  for (const path of paths) writeInWorktree(to, { path, after: storedFile(readSkillFile(join(from, path))) });
}

/** The first commit on the branch takes these with it. */
function stillUncommitted({ attempts, uncommitted }: Loop): Change[] {
  return attempts.some(({ commit }) => commit) ? [] : uncommitted;
}

/** Checks the loop's branch out, making it if need be, and gives the path of SKILL.md there. */
export async function openWorktree(location: SkillInRepository, loop: Loop): Promise<string> {
  const { repository, root, skillFile } = location;
  const worktree = temporaryWorktreePath(repository);
  // Save the path first, so that the next run can remove the worktree if this process is killed.
  saveLoop(root, Object.assign(loop, { worktree }));
  // Only this loop writes to its branch, so any lock file was left by a killed process.
  const lock = await git(repository, ['rev-parse', '--git-path', `refs/heads/${loop.branch}.lock`]);
  rmSync(resolve(repository, lock), { force: true });
  await addWorktree(repository, worktree, loop.branch, loop.base);
  const workFile = join(worktree, location.path);
  const [folder, project] = [dirname(workFile), join(worktree, relative(repository, root))];
  for (const change of stillUncommitted(loop)) writeInWorktree(folder, change);
  copyIntoWorktree(dirname(skillFile), folder, personalFiles(dirname(skillFile)).included);
  // Runs are filed by their path from the project's root, which may be marked only by uncommitted files.
  if (existsSync(join(root, SETTINGS_FILE))) copyIntoWorktree(root, project, [SETTINGS_FILE]);
  else if (root !== repository) writeWhole(join(project, SETTINGS_FILE), '{}');
  return workFile;
}

/** This is the only place where a candidate is written, so a reverted one never reaches the branch. */
export async function commitAttempt({ loop, workFile }: Session, attempt: Attempt): Promise<string> {
  const folder = dirname(workFile);
  const [carried, changes] = [stillUncommitted(loop), changesOf(attempt)];
  for (const change of changes) writeInWorktree(folder, change);
  // Git knows a file by its real path, not by one through a link.
  const paths = [...carried, ...changes].map(({ path, after }) =>
    after && existsSync(join(folder, path)) ? relative(folder, realpathSync.native(join(folder, path))) : path,
  );
  await git(folder, ['update-index', '--add', '--remove', '--', ...paths]);
  // The commit is empty where the candidate takes an uncommitted edit back.
  const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
  await gitAsAuthor(folder, commit, commitMessage(loop, attempt, carried));
  return git(folder, ['rev-parse', 'HEAD']);
}
