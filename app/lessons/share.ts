import { findLesson, lessonAt, lessonsRoot, type StoredLesson } from '../../library/lessons/files';
import { requestReview } from '../../library/lessons/sharing/forge';
import { isUnderReview, proposalBranch } from '../../library/lessons/sharing/proposals';
import { checkoutOf } from '../../library/lessons/sharing/remote';
import { propose, publish, requireWhole } from '../../library/lessons/sharing/review';
import { type SyncResult, syncWithRemote } from '../../library/lessons/sharing/sync';
import { agrees, type Conversation } from '../../workspace/conversation';
import { git, pathInRepository } from '../../workspace/git/git';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

interface LessonRequest {
  folder: string;
  /** The lesson's id or path. */
  lesson: string;
}

/** Puts a lesson on a branch. With `review`, the branch is pushed and a pull request or an issue is opened. */
export async function proposeLesson(
  { folder, lesson: name, review: kind }: LessonRequest & { review?: 'pr' | 'issue' },
  { signal }: Conversation,
): Promise<{ branch: string; url?: string; message: string }> {
  const root = lessonsRoot(folder);
  const [lesson, checkout] = [findLesson(root, name), await checkoutOf(root)];
  const branch = await propose(checkout, lesson);
  const url = kind && (await requestReview(checkout, { kind, branch, lesson }, signal));
  const next = url ?? t('The next sync pushes it.', '下次同步时会推送它。');
  const message = t(
    `Merging the branch ${branch} will publish the lesson. ${next}`,
    `合并分支 ${branch} 即可发布这条经验。${next}`,
  );
  return { branch, url, message };
}

/** A sync holds back a lesson whose proposal is open, published or not. */
async function requireNoProposal(root: string, { path }: StoredLesson): Promise<void> {
  const checkout = await checkoutOf(root).catch(() => undefined);
  if (!checkout || !(await isUnderReview(checkout, pathInRepository(checkout.repository, path)))) return;
  const branch = proposalBranch(path);
  throw new UserError(
    t(
      `This lesson awaits review on the branch ${branch}. Merge that branch to publish it, or delete the branch first.`,
      `这条经验正在分支 ${branch} 上等待评审。请合并该分支以发布，或先删除该分支。`,
    ),
  );
}

function askToPublish({ text }: StoredLesson, who: string, conversation: Conversation): Promise<boolean> {
  return agrees(conversation, t('Publish', '发布'), {
    exhibit: { kind: 'text', language: 'markdown', content: text },
    message: t(`Publish this lesson, as reviewed by ${who}?`, `要以 ${who} 的名义评审并发布这条经验吗？`),
    detail: t(
      "Its fix will be offered for everyone's skills, and told to agents.",
      '它的修复方法会被推荐给所有人的技能，并告知智能体。',
    ),
  });
}

/** Returns `undefined` if the reviewer declines. */
export async function publishLesson(
  { folder, lesson: name, reviewer, yes }: LessonRequest & { reviewer?: string; yes?: boolean },
  conversation: Conversation,
): Promise<{ path: string; message: string } | undefined> {
  const root = lessonsRoot(folder);
  const lesson = findLesson(root, name);
  requireWhole(lesson);
  await requireNoProposal(root, lesson);
  const who = reviewer ?? (await git(root, ['config', '--get', 'user.name']).catch(() => ''));
  if (!who) {
    const message = t(
      "The reviewer is unknown, because git's user.name is not set.",
      '未设置 git 的 user.name，无法得知评审者是谁。',
    );
    throw new UserError(message, { code: 'use-option', options: ['reviewer'] });
  }
  const published = {
    path: lesson.path,
    message: t('Published. The next sync shares it.', '已发布。下次同步时会共享它。'),
  };
  for (let shown = lesson; yes || (await askToPublish(shown, who, conversation)); shown = lessonAt(lesson.path)) {
    if (publish(shown, who)) return published;
    conversation.notice(
      t('The lesson was edited meanwhile. This is its new text.', '这条经验在此期间被修改过。以下是新的内容。'),
    );
  }
  return undefined;
}

function syncMessage({ state, upstream, cause, committed, received, heldBack, keptTwice }: SyncResult): string {
  const counts = t(
    `Files committed: ${committed.length}; received: ${received.length}.`,
    `已提交 ${committed.length} 个文件，收到 ${received.length} 个。`,
  );
  const waiting = t(
    'Your work is safe here, and goes out with the next sync.',
    '你的内容已保存在本地，下次同步时发出。',
  );
  return [
    {
      synced: t(`In sync with ${upstream}. ${counts}`, `已与 ${upstream} 同步。${counts}`),
      offline: t(`The remote could not be reached. ${waiting}`, `无法连接远程仓库。${waiting}`),
      'not-pushed': t(`Not all was pushed. ${counts} ${waiting}`, `尚未全部推送。${counts}${waiting}`),
    }[state],
    cause,
    ...heldBack.map(({ path, reason }) => t(`Held back ${path}. ${reason}`, `未共享 ${path}。${reason}`)),
    ...keptTwice.map((path) =>
      t(`Both sides changed a lesson. Your version is now ${path}.`, `双方都修改了同一条经验。你的版本现为 ${path}。`),
    ),
  ]
    .filter(Boolean)
    .join('\n');
}

export async function syncLessons(
  { folder, yes = false }: { folder: string; yes?: boolean },
  conversation: Conversation,
): Promise<SyncResult & { message: string }> {
  const result = await syncWithRemote(lessonsRoot(folder), conversation, yes);
  if (result.cause) throw new UserError(syncMessage(result));
  return { ...result, message: syncMessage(result) };
}
