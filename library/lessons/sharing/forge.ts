import { findProgram } from '../../../workspace/command-line';
import { resolveRevision } from '../../../workspace/git/git';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import type { Lesson } from '../lesson';
import { pushProposal } from './proposals';
import { type Checkout, callRemote } from './remote';

/** Pushes a proposal's branch, opens an issue or a pull request for it through `gh`, and returns its address. */
export async function requestReview(
  checkout: Checkout,
  { kind, branch, lesson }: { kind: 'issue' | 'pr'; branch: string; lesson: Lesson },
  signal: AbortSignal,
): Promise<string> {
  const { repository, remote } = checkout;
  const stopped = (cause: string): UserError =>
    new UserError(
      t(
        `The lesson is on the branch ${branch}, but no review was opened: ${cause}`,
        `经验已在分支 ${branch} 上，但未能发起评审：${cause}`,
      ),
    );
  if (!remote) throw stopped(t('this repository has no remote.', '此仓库没有远程仓库。'));
  if (!findProgram('gh')) throw stopped(t("GitHub's `gh` is not on PATH.", 'PATH 中没有 GitHub 的 `gh`。'));
  const failure = await pushProposal(checkout, branch, signal);
  if (failure) throw stopped(failure);
  const base = (await resolveRevision(repository, remote.ref)) ? [`--base=${remote.branch}`] : [];
  const refs = kind === 'pr' ? [`--head=${branch}`, ...base] : [];
  const body = `Merging \`${branch}\` publishes this lesson.\n\n${lesson.text.slice(lesson.frontmatter.bodyStart).trim()}\n`;
  const title = `--title=Lesson: ${lesson.title}`;
  const opened = await callRemote(repository, ['gh', kind, 'create', title, '--body-file=-', ...refs], signal, body);
  if (opened.failure) throw stopped(opened.failure);
  return opened.output.trim();
}
