import { type Command, Option } from 'commander';
import { findLesson, lessonAt, lessonsRoot, type StoredLesson } from '../../library/lessons/files';
import { requestReview } from '../../library/lessons/sharing/forge';
import { isUnderReview, proposalBranch } from '../../library/lessons/sharing/proposals';
import { checkoutOf } from '../../library/lessons/sharing/remote';
import { propose, publish, requireWhole } from '../../library/lessons/sharing/review';
import { type SyncResult, syncLessons } from '../../library/lessons/sharing/sync';
import type { Conversation } from '../../workspace/conversation';
import { git, pathInRepository } from '../../workspace/git/git';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';

interface Flags {
  format: 'text' | 'json';
  yes?: boolean;
}

/** `message` is what the text format prints. */
function tell(format: Flags['format'], message: string, result: object): void {
  if (format === 'json') printJson({ ...result, message });
  else print(message);
}

async function runPropose(
  name: string,
  { format, pr, issue }: Flags & { pr?: boolean; issue?: boolean },
): Promise<void> {
  const root = lessonsRoot('.');
  const [lesson, checkout] = [findLesson(root, name), await checkoutOf(root)];
  const branch = await propose(checkout, lesson);
  const request = { kind: pr ? 'pr' : 'issue', branch, lesson } as const;
  const url = pr || issue ? await requestReview(checkout, request, openConversation().signal) : undefined;
  const next = url ?? t('The next sync pushes it.', '下次同步时会推送它。');
  tell(
    format,
    t(`Merging the branch ${branch} will publish the lesson. ${next}`, `合并分支 ${branch} 即可发布这条经验。${next}`),
    { branch, url },
  );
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

function askToPublish({ text }: StoredLesson, who: string, conversation: Conversation): Promise<'yes' | undefined> {
  return conversation.ask({
    exhibit: { kind: 'text', language: 'markdown', content: text },
    message: t(`Publish this lesson, as reviewed by ${who}?`, `要以 ${who} 的名义评审并发布这条经验吗？`),
    detail: t(
      "Its fix will be offered for everyone's skills, and told to agents.",
      '它的修复方法会被推荐给所有人的技能，并告知智能体。',
    ),
    choices: [{ id: 'yes', label: t('Publish', '发布') }],
  });
}

async function runPublish(name: string, { format, yes, reviewer }: Flags & { reviewer?: string }): Promise<void> {
  const root = lessonsRoot('.');
  const lesson = findLesson(root, name);
  requireWhole(lesson);
  await requireNoProposal(root, lesson);
  const who = reviewer ?? (await git(root, ['config', '--get', 'user.name']).catch(() => ''));
  if (!who)
    throw new UserError(
      t(
        "Say who reviewed it, with --reviewer or git's user.name.",
        '请用 --reviewer 或 git 的 user.name 说明评审者是谁。',
      ),
    );
  const conversation = openConversation();
  for (let shown = lesson; yes || (await askToPublish(shown, who, conversation)); shown = lessonAt(lesson.path)) {
    if (publish(shown, who)) {
      return tell(format, t('Published. The next sync shares it.', '已发布。下次同步时会共享它。'), {
        path: lesson.path,
      });
    }
    conversation.notice(
      t('The lesson was edited meanwhile. This is its new text.', '这条经验在此期间被修改过。以下是新的内容。'),
    );
  }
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

async function runSync({ format, yes = false }: Flags): Promise<void> {
  const result = await syncLessons(lessonsRoot('.'), openConversation(), yes);
  if (result.cause) throw new UserError(syncMessage(result));
  tell(format, syncMessage(result), result);
}

export function defineSharing(command: Command): void {
  const sub = (usage: string): Command => command.command(usage).addOption(formatOption('text', 'json'));
  sub('propose <lesson>')
    .description('put a lesson on a branch for review')
    .addOption(new Option('--pr', 'push the branch and open a pull request with gh').conflicts('issue'))
    .option('--issue', 'push the branch and open an issue with gh')
    .action(runPropose);
  sub('publish <lesson>')
    .description('publish a lesson that you have reviewed')
    .option('--reviewer <name>', "who reviewed it (default: git's user.name)")
    .option('--yes', 'do not show it and ask')
    .action(runPublish);
  sub('sync')
    .description('commit lessons and the ledger, then pull and push')
    .option('--yes', "also push the branch's other commits without asking")
    .action(runSync);
}
