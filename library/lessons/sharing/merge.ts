import { join } from 'node:path';
import { writeWhole } from '../../../workspace/files/write-file';
import { committedFile, git, gitAsAuthor, removeWorktree, temporaryWorktreePath } from '../../../workspace/git/git';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { withField } from '../frontmatter';
import { readLesson } from '../lesson';
import { proposalBranch } from './proposals';
import type { Checkout } from './remote';
import { filesIn, outgoingFiles, scopeOf } from './scope';

const asDraft = (text: string): string => withField(text.replace(/^\uFEFF|\r/g, ''), 'status', 'draft');

/** Whether our text is only the draft of theirs: as it is, or as it went to the review that then changed it. */
async function isSuperseded(worktree: string, path: string, ours: string, theirs: string): Promise<boolean> {
  if (readLesson('', theirs).status !== 'published') return false;
  const proposed = await committedFile(worktree, path, `refs/heads/${proposalBranch(path)}`);
  return [theirs, proposed?.toString()].some((text) => text !== undefined && asDraft(text) === asDraft(ours));
}

/** Leaves their text under the lesson's name and ours beside it, whose path it returns. An edit outlives a deletion. */
async function keepBoth(worktree: string, path: string): Promise<string[]> {
  const [ours, theirs] = [await committedFile(worktree, path), await committedFile(worktree, path, 'MERGE_HEAD')];
  const copies: string[] = [];
  const kept = theirs ?? ours;
  if (kept) writeWhole(join(worktree, path), kept);
  if (ours && theirs && !(await isSuperseded(worktree, path, ours.toString(), theirs.toString()))) {
    const copy = path.replace(/\.md$/i, `-${await git(worktree, ['rev-parse', '--short', `HEAD:${path}`])}.md`);
    writeWhole(join(worktree, copy), ours);
    copies.push(copy);
  }
  await git(worktree, ['update-index', '--add', '--remove', '--', path, ...copies]);
  return copies;
}

async function mergeIn(worktree: string, args: string[], isLesson: (path: string) => boolean): Promise<string[]> {
  try {
    // Two lessons from one template are alike, and must not be taken for one that was renamed.
    await gitAsAuthor(worktree, ['merge', '--quiet', '-Xno-renames', '--message=Merge shared lessons', ...args]);
    return [];
  } catch (error) {
    const conflicts = await filesIn(worktree, ['diff', '--diff-filter=U']);
    if (conflicts.length === 0) throw error;
    const others = conflicts.filter((path) => !isLesson(path)).join(', ');
    if (others) {
      throw new UserError(
        t(
          `Your commits and the remote's conflict in ${others}. Run \`git pull\` and resolve that; your lessons are committed.`,
          `你的提交与远程在 ${others} 上冲突。请运行 \`git pull\` 并解决冲突；你的经验已提交。`,
        ),
      );
    }
    const copies: string[] = [];
    for (const path of conflicts) copies.push(...(await keepBoth(worktree, path)));
    await gitAsAuthor(worktree, ['commit', '--quiet', '--no-edit', '--cleanup=strip']);
    return copies;
  }
}

/**
 * Brings a fetched branch into the checkout, and returns the lessons that were kept twice. The merge is made in a
 * worktree of its own, so the checkout only ever moves forward, and git refuses that where an unsaved edit is in the way.
 */
export async function mergeFetched(checkout: Checkout, ref: string): Promise<string[]> {
  const { repository } = checkout;
  const { isLesson, isShared } = scopeOf(checkout);
  // Two clones of an empty remote each begin a history of their own.
  const flags = (await outgoingFiles(checkout)).every(isShared) ? ['--allow-unrelated-histories'] : [];
  const worktree = temporaryWorktreePath(repository);
  try {
    await git(repository, ['worktree', 'add', '--quiet', '--detach', worktree, 'HEAD']);
    const copies = await mergeIn(worktree, [...flags, ref], isLesson);
    await git(repository, [
      'merge',
      '--quiet',
      '--ff-only',
      '--no-autostash',
      await git(worktree, ['rev-parse', 'HEAD']),
    ]);
    return copies;
  } finally {
    await removeWorktree(repository, worktree);
  }
}
