import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { commitFiles, git, inWorktree, pathInRepository, resolveRevision } from '../../../workspace/git';
import { t } from '../../../workspace/locale';
import { Refusal } from '../../../workspace/refusal';
import type { StoredLesson } from '../files';
import { withField } from '../header';
import { lessonFindings } from '../lint';
import { type Checkout, PROPOSAL_PREFIX } from './remote';

/** Only a whole lesson goes to a reviewer or to other people's skills. */
export function requireWhole(lesson: StoredLesson): void {
  const faults = lessonFindings(lesson, t).map(({ message }) => `- ${message}`);
  if (faults.length === 0) return;
  throw new Refusal([t(`${lesson.path} is not ready:`, `${lesson.path} 尚未写完：`), ...faults].join('\n'));
}

export function proposalBranch(id: string): string {
  return PROPOSAL_PREFIX + id.replace(/[^\p{L}\p{N}_]+/gu, '-');
}

/**
 * Commits a lesson, marked as published, to a branch that holds nothing else, so that merging it is what publishes it.
 * The author's own copy stays a draft. Proposing it again adds a commit.
 */
export async function propose({ repository, remote }: Checkout, lesson: StoredLesson): Promise<string> {
  requireWhole(lesson);
  const start =
    (remote && (await resolveRevision(repository, remote.ref))) || (await resolveRevision(repository, 'HEAD'));
  if (!start)
    throw new Refusal(t('This repository has no commit to branch from yet.', '此仓库还没有可供建立分支的提交。'));
  const [path, branch] = [pathInRepository(repository, lesson.path), proposalBranch(lesson.id)];
  await inWorktree({ root: repository, branch, start }, async (worktree) => {
    mkdirSync(dirname(join(worktree, path)), { recursive: true });
    writeFileSync(join(worktree, path), withField(lesson.text, 'status', 'published'));
    if (await git(worktree, ['status', '--porcelain', '--ignored', '--', path])) {
      await commitFiles(worktree, [path], `Propose a lesson: ${lesson.title}`);
    }
  });
  return branch;
}

/** The reviewer's act, for a team that has no pull requests. */
export function publish(lesson: StoredLesson, reviewer: string): void {
  requireWhole(lesson);
  writeFileAtomic.sync(lesson.path, withField(withField(lesson.text, 'reviewed_by', reviewer), 'status', 'published'));
}
