import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { planRuns } from '../evaluation/engine/estimate';
import { describePlan } from '../evaluation/planning/confirm';
import type { Exhibit } from '../workspace/conversation';
import { exactText } from '../workspace/files/text-file';
import { writeWhole } from '../workspace/files/write-file';
import { t } from '../workspace/locale';
import { UserError } from '../workspace/user-error';
import { newAttempt } from './attempts';
import { attemptCost } from './estimate';
import { textKey } from './gate/objections';
import { mayBeKept } from './gate/ruling';
import { loopFolder } from './history';
import type { Attempt } from './record';
import type { Session } from './session';
import { aimOf, rulingText, supportingEvidence } from './wording';

type Diff = Extract<Exhibit, { kind: 'diff' }>;
export type Answer = { choice: 'keep' | 'revert' | 'stop' } | { choice: 'edit'; edited: Attempt };

const titleOf = (attempt: Attempt): string =>
  `${t(`Round ${attempt.round}`, `第 ${attempt.round} 轮`)} · ${aimOf(attempt)}`;

/** Writes both texts beside the history, not in the worktree, so that the author's edits survive a killed process. */
function diffOf({ location, loop }: Session, attempt: Attempt): Diff {
  const stem = join(loopFolder(location.root, loop), String(loop.attempts.indexOf(attempt) + 1));
  const [before, after] = [`${stem}-current.md`, `${stem}-candidate.md`];
  writeWhole(before, attempt.current);
  if (!existsSync(after)) writeWhole(after, attempt.candidate);
  return { kind: 'diff', title: `${loop.skill.name} · ${titleOf(attempt)}`, before, after };
}

function editIn({ after }: Diff, { candidate }: Attempt): string | undefined {
  const text = exactText(after);
  return textKey(text) === textKey(candidate) ? undefined : text;
}

function askAboutRound(session: Session, attempt: Attempt, exhibit: Diff): Promise<Answer['choice'] | undefined> {
  const keep = attempt.ruling === 'verified' ? t('Keep', '保留') : t('Keep Unverified', '保留（未验证）');
  const untouched = t('Your own files stay as they are either way.', '无论如何选择，你自己的文件都不会被改动。');
  const mayKeep = mayBeKept(attempt.ruling, true);
  const stop = t('Stop reverts this round too.', '选择“停止”也会回退这一轮。');
  return session.context.conversation.ask({
    message: `${titleOf(attempt)}${t('. ', '。')}${rulingText(attempt)}`,
    detail: [...supportingEvidence(attempt), mayKeep && stop, attempt.by === 'author' && untouched]
      .filter(Boolean)
      .join('\n'),
    exhibit,
    choices: [
      ...(mayKeep ? [{ id: 'keep' as const, label: keep }] : []),
      { id: 'revert', label: t('Revert', '回退') },
      { id: 'edit', label: t('Edit', '编辑') },
      { id: 'stop', label: t('Stop', '停止') },
    ],
  });
}

/** The evidence applies only to the text that was run, so an edited candidate must pass the gate itself. */
async function offerToTest(
  session: Session,
  attempt: Attempt,
  exhibit: Diff,
  text: string,
): Promise<Attempt | undefined> {
  const { context, location, metric, workFile } = session;
  const { round, dimension, lessons } = attempt;
  const edited = newAttempt(session, { by: 'author', round, dimension, lessons, candidate: text });
  const cost = attemptCost(session, edited);
  if (cost.runs === 0) return edited;
  const answer = await context.conversation.ask({
    message: t('Your edit has not been run. Test it?', '你的修改还没有运行过。要测试吗？'),
    detail: describePlan(
      planRuns(
        { cases: metric.size('held-out'), commands: metric.commands, hosts: metric.hosts, ...cost },
        location.root,
        context,
        workFile,
      ),
    ),
    choices: [
      { id: 'test', label: t('Test My Edit', '测试我的修改') },
      { id: 'discard', label: t('Discard My Edit', '放弃我的修改') },
    ],
  });
  // The author may have saved another edit while the question was open, so read the file again.
  const saved = editIn(exhibit, attempt);
  if (answer && saved !== text) return saved === undefined ? undefined : offerToTest(session, attempt, exhibit, saved);
  if (answer === 'discard') writeWhole(exhibit.after, attempt.candidate);
  return answer === 'test' ? edited : undefined;
}

/** Shows the diff and the evidence, and asks the author what to do with the candidate. */
export async function checkpoint(session: Session, attempt: Attempt): Promise<Answer> {
  const exhibit = diffOf(session, attempt);
  for (;;) {
    const choice = await askAboutRound(session, attempt, exhibit);
    if (!choice) {
      throw new UserError(
        t('Paused at the checkpoint. Run this again to go on.', '已在检查点暂停。再次运行即可继续。'),
      );
    }
    if (choice === 'revert' || choice === 'stop') return { choice };
    if (choice === 'keep' && editIn(exhibit, attempt) === undefined) return { choice };
    if (editIn(exhibit, attempt) === undefined) {
      await session.context.conversation.ask({
        message: t('Change the new text, and save it.', '请修改新文本并保存。'),
        detail: exhibit.after,
        exhibit,
        choices: [{ id: 'done', label: t('Done', '完成') }],
      });
    }
    const text = editIn(exhibit, attempt);
    const edited = text === undefined ? undefined : await offerToTest(session, attempt, exhibit, text);
    if (edited) return { choice: 'edit', edited };
  }
}
