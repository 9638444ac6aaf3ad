import { join } from 'node:path';
import { optionalText } from '../../../workspace/files/text-file';
import { writeWhole } from '../../../workspace/files/write-file';
import { commitFiles, git, inWorktree, pathInRepository, resolveRevision } from '../../../workspace/git/git';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import type { StoredLesson } from '../files';
import { withField } from '../frontmatter';
import { lessonFindings } from '../lint';
import { PROPOSAL_SUBJECT, proposalBranch } from './proposals';
import type { Checkout } from './remote';
import { outgoingFiles, scopeOf } from './scope';

/** Refuses an incomplete lesson, which must not reach a reviewer or other people's skills. */
export function requireWhole(lesson: StoredLesson): void {
  const faults = lessonFindings(lesson, t).map(({ message }) => `- ${message}`);
  if (faults.length === 0) return;
  throw new UserError([t(`${lesson.path} is not ready:`, `${lesson.path} 尚未写完：`), ...faults].join('\n'));
}

/** Starts from the remote's branch, so that none of the author's other work is pushed with a proposal. */
async function startFor(checkout: Checkout, path: string): Promise<string> {
  const { repository, remote } = checkout;
  const head = await resolveRevision(repository, 'HEAD');
  if (!head)
    throw new UserError(t('This repository has no commit to branch from yet.', '此仓库还没有可供建立分支的提交。'));
  if (!remote) return head;
  // A draft that is already committed must be in the proposal's history, or the two would conflict.
  const outgoing = await outgoingFiles(checkout);
  if (outgoing.includes(path) && outgoing.every(scopeOf(checkout).isShared)) return head;
  for (const branch of [remote.branch, 'HEAD', 'main', 'master']) {
    const start = await resolveRevision(repository, `refs/remotes/${remote.name}/${branch}`);
    if (start) return start;
  }
  return head;
}

/**
 * Commits a lesson, marked as published, to a branch of its own, so that merging it is what publishes it.
 * The author's own copy stays a draft. Proposing it again adds a commit.
 */
export async function propose(checkout: Checkout, lesson: StoredLesson): Promise<string> {
  requireWhole(lesson);
  const { repository } = checkout;
  const path = pathInRepository(repository, lesson.path);
  if (!scopeOf(checkout).isLesson(path)) {
    throw new UserError(
      t(
        `Move ${lesson.path} into this project's lessons folder first.`,
        `请先把 ${lesson.path} 移入本项目的 lessons 文件夹。`,
      ),
    );
  }
  const [branch, start] = [proposalBranch(path), await startFor(checkout, path)];
  await inWorktree({ root: repository, branch, start }, async (worktree) => {
    writeWhole(join(worktree, path), withField(lesson.text, 'status', 'published'));
    if (await git(worktree, ['status', '--porcelain', '--ignored', '--', path])) {
      await commitFiles(worktree, [path], PROPOSAL_SUBJECT + lesson.title);
    }
  });
  return branch;
}

/** Publishes directly, for a team without pull requests. Returns false if the file changed since the reviewer read it. */
export function publish(lesson: StoredLesson, reviewer: string): boolean {
  requireWhole(lesson);
  if (optionalText(lesson.path) !== lesson.text) return false;
  writeWhole(lesson.path, withField(withField(lesson.text, 'reviewed_by', reviewer), 'status', 'published'));
  return true;
}
