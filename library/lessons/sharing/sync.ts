import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agrees, type Conversation } from '../../../workspace/conversation';
import { commitFiles, committedFile, git, resolveRevision, uncommittedFiles } from '../../../workspace/git/git';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { shareEvents } from '../../ledger/file';
import { lessonAt } from '../files';
import { readLesson } from '../lesson';
import { lessonFindings } from '../lint';
import { mergeFetched } from './merge';
import { isUnderReview, proposalBranch, pushProposal, waitingProposals } from './proposals';
import { type Checkout, callRemote, checkoutOf } from './remote';
import { filesIn, outgoingFiles, scopeOf } from './scope';

/** A colleague may push between our fetch and our push. */
const ATTEMPTS = 3;

export interface SyncResult {
  /** In any state but `synced`, the work is committed locally and waits for the next sync. */
  state: 'synced' | 'offline' | 'not-pushed';
  /** The remote's branch, such as `origin/main`. */
  upstream: string;
  /** Git's account of what stopped it. */
  cause?: string;
  committed: string[];
  received: string[];
  /** Left as they are, uncommitted. */
  heldBack: { path: string; reason: string }[];
  /** Our side of each lesson that both sides changed. */
  keptTwice: string[];
}

async function reasonToHold(checkout: Checkout, path: string): Promise<string | undefined> {
  const { repository } = checkout;
  if (!existsSync(join(repository, path))) return undefined;
  if (await isUnderReview(checkout, path)) {
    const branch = proposalBranch(path);
    return t(
      `It awaits review on the branch ${branch}. Propose it again to send an edit.`,
      `它正在分支 ${branch} 上等待评审。如有修改，请再次提议。`,
    );
  }
  const lesson = lessonAt(join(repository, path));
  // Hold back an unreadable file, because it has not been searched for secrets.
  const unsafe = lessonFindings(lesson, t).find(({ rule }) => ['lesson-secret', 'lesson-unreadable'].includes(rule));
  if (unsafe || lesson.status !== 'published' || lesson.reviewedBy) return unsafe?.message;
  const before = (await committedFile(repository, path))?.toString() ?? '';
  if (readLesson('', before).status === 'published') return undefined;
  return t(
    `It says "published", but nobody has reviewed it. Use \`lessons propose ${lesson.id}\`, or have a reviewer run \`lessons publish ${lesson.id}\`.`,
    `它标为“published”，但尚无人评审。请使用 \`lessons propose ${lesson.id}\`，或请评审者运行 \`lessons publish ${lesson.id}\`。`,
  );
}

async function commitOwn(checkout: Checkout): Promise<Pick<SyncResult, 'committed' | 'heldBack'>> {
  const [{ repository }, scope] = [checkout, scopeOf(checkout)];
  const committed: string[] = [];
  const heldBack: SyncResult['heldBack'] = [];
  for (const path of scope.ledger) committed.push(...(await uncommittedFiles(repository, path)));
  for (const path of (await uncommittedFiles(repository, scope.lessons)).filter(scope.isLesson)) {
    const reason = await reasonToHold(checkout, path);
    if (reason) heldBack.push({ path, reason });
    else committed.push(path);
  }
  if (committed.length > 0) await commitFiles(repository, committed, 'Share lessons and ledger entries');
  return { committed, heldBack };
}

/** A push takes the whole branch, so the author's other commits go only with their yes. */
async function mayPush(checkout: Checkout, conversation: Conversation, yes: boolean): Promise<boolean> {
  const { branch, remote } = checkout;
  const { isShared } = scopeOf(checkout);
  const others = (await outgoingFiles(checkout)).filter((path) => !isShared(path));
  if (others.length === 0) return true;
  // `git switch -c work origin/main` follows main, and its commits are not meant for it.
  if (remote?.branch !== branch) {
    throw new UserError(
      t(
        `Nothing was pushed: ${branch} follows ${remote?.branch}, which would also get your commits to ${others[0]}. Your lessons are committed. Give the branch its own with \`git push -u ${remote?.name} HEAD\`.`,
        `未推送任何内容：${branch} 跟踪的是 ${remote?.branch}，推送会把你对 ${others[0]} 的提交一并带入。你的经验已提交。请用 \`git push -u ${remote?.name} HEAD\` 为它建立自己的远程分支。`,
      ),
    );
  }
  if (yes) return true;
  return agrees(conversation, t('Push them too', '一并推送'), {
    message: t(
      `Pushing ${branch} also sends your commits to other files.`,
      `推送 ${branch} 还会发送你对其他文件的提交。`,
    ),
    detail: others.slice(0, 10).join('\n'),
  });
}

/** Commits the lessons and the ledger, takes in the remote's, and pushes. It commits no other file, and forces nothing. */
export async function syncWithRemote(root: string, conversation: Conversation, yes: boolean): Promise<SyncResult> {
  const checkout = await checkoutOf(root);
  const { repository, remote } = checkout;
  if (!remote) {
    throw new UserError(
      t(
        'This repository has no remote. Add one with `git remote add`.',
        '此仓库没有远程仓库。请用 `git remote add` 添加。',
      ),
    );
  }
  shareEvents(root);
  const upstream = `${remote.name}/${remote.branch}`;
  const result = { upstream, ...(await commitOwn(checkout)), received: [] as string[], keptTwice: [] as string[] };
  const call = async (...args: string[]): Promise<string | undefined> =>
    (await callRemote(repository, ['git', ...args], conversation.signal)).failure;
  let cause: string | undefined;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const known = await resolveRevision(repository, remote.ref);
    const offline = await call('fetch', '--quiet', remote.name);
    if (offline) return { state: 'offline', cause: offline, ...result };
    const [ours, theirs] = [await resolveRevision(repository, 'HEAD'), await resolveRevision(repository, remote.ref)];
    if (attempt > 1 && theirs === known) break;
    if (!ours)
      throw new UserError(
        t(
          'This branch has no commit yet. Run `git pull`, or write a lesson, first.',
          '此分支还没有提交。请先运行 `git pull`，或写一条经验。',
        ),
      );
    if (theirs && (await git(repository, ['rev-list', '-1', `${ours}..${theirs}`]))) {
      // A draft whose proposal has been merged no longer waits, and would be in the way.
      const { committed, heldBack } = await commitOwn(checkout);
      Object.assign(result, { committed: [...result.committed, ...committed], heldBack });
      result.keptTwice.push(...(await mergeFetched(checkout, theirs)));
      result.received.push(...(await filesIn(repository, ['diff', ours, 'HEAD'])));
    }
    // The author may commit while the question is open, and has not agreed to send that.
    const agreed = await resolveRevision(repository, 'HEAD');
    if (attempt === 1 && !(await mayPush(checkout, conversation, yes))) break;
    cause = await call('push', '--quiet', remote.name, `${agreed}:refs/heads/${remote.branch}`);
    if (cause) continue;
    for (const branch of await waitingProposals(checkout)) {
      cause = (await pushProposal(checkout, branch, conversation.signal)) ?? cause;
    }
    return { state: cause ? 'not-pushed' : 'synced', cause, ...result };
  }
  return { state: 'not-pushed', cause, ...result };
}
