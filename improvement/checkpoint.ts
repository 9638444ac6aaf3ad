import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { planRuns } from '../evaluation/engine/estimate';
import { describePlan } from '../evaluation/planning/confirm';
import type { Exhibit, Question } from '../workspace/conversation';
import { exactText } from '../workspace/files/text-file';
import { writeWhole } from '../workspace/files/write-file';
import { t } from '../workspace/locale';
import { UserError } from '../workspace/user-error';
import { newAttempt } from './attempts';
import { attemptCost } from './estimate';
import { editInReview, reviewText } from './files/review-text';
import { candidateKey } from './gate/objections';
import { isHarmlessEdit, mayBeKept } from './gate/ruling';
import { loopFolder } from './history';
import { type Attempt, type PlacedLeak, workingEdit } from './record';
import type { Session } from './session';
import { aimOf, rulingText, supportingEvidence } from './wording';

type Diff = Extract<Exhibit, { kind: 'diff' }>;
type Edited = Pick<Attempt, 'candidate' | 'files'>;
/** `next` takes the attempt's place: the author's edit of it, or itself with a leak allowed. */
export type Answer = { choice: 'keep' | 'revert' | 'undo' | 'stop' } | { choice: 'edit' | 'allow'; next: Attempt };
type Choice = Answer['choice'];

const titleOf = (attempt: Attempt): string =>
  `${t(`Round ${attempt.round}`, `第 ${attempt.round} 轮`)} · ${aimOf(attempt)}`;

/** Writes both texts beside the history, not in the worktree, so that the author's edits survive a killed process. */
function diffOf({ location, loop }: Session, attempt: Attempt): Diff {
  const stem = join(loopFolder(location.root, loop), String(loop.attempts.indexOf(attempt) + 1));
  const [before, after] = [`${stem}-current.md`, `${stem}-candidate.md`];
  writeWhole(before, reviewText(attempt, 'before'));
  if (!existsSync(after)) writeWhole(after, reviewText(attempt, 'after'));
  return { kind: 'diff', title: `${loop.skill.name} · ${titleOf(attempt)}`, before, after };
}

function editIn({ after }: Diff, attempt: Attempt): Edited | undefined {
  const edited = editInReview(exactText(after), attempt);
  return candidateKey(edited) === candidateKey(attempt) ? undefined : edited;
}

function keepLabel(attempt: Attempt): string {
  if (isHarmlessEdit(attempt)) return t('Keep My Edit', '保留我的修改');
  return attempt.ruling === 'verified' ? t('Keep', '保留') : t('Keep Unverified', '保留（未验证）');
}

function askAboutRound({ loop, context }: Session, attempt: Attempt, exhibit: Diff): Promise<Choice | undefined> {
  const [mayKeep, isInFiles] = [mayBeKept(attempt, true), workingEdit(loop) !== undefined];
  const edit = { id: 'edit' as const, label: t('Edit', '编辑') };
  const others: Question<Choice>['choices'] = isInFiles
    ? [
        { id: 'undo', label: t('Undo My Edit', '撤销我的修改') },
        edit,
        { id: 'revert', label: t('Decide Later', '稍后决定') },
      ]
    : [{ id: 'revert', label: t('Revert', '回退') }, edit, { id: 'stop', label: t('Stop', '停止') }];
  const note = isInFiles
    ? t('Your edit stays in your files unless you undo it.', '除非撤销，你的修改会一直留在文件中。')
    : mayKeep && t('Stop reverts this round too.', '选择“停止”也会回退这一轮。');
  return context.conversation.ask<Choice>({
    message: `${titleOf(attempt)}${t('. ', '。')}${rulingText(attempt)}`,
    detail: [...supportingEvidence(attempt), note].filter(Boolean).join('\n'),
    exhibit,
    choices: [
      ...(mayKeep ? [{ id: 'keep' as const, label: keepLabel(attempt) }] : []),
      ...(attempt.objection?.leak ? [{ id: 'allow' as const, label: t('It Belongs There', '这是应有的内容') }] : []),
      ...others,
    ],
  });
}

/** The estimate of an attempt's runs, or nothing where it needs none. */
function estimateOf(session: Session, attempt: Attempt): string | undefined {
  const { context, location, metric, workFile } = session;
  const cost = attemptCost(session, attempt);
  if (cost.runs === 0) return undefined;
  const work = { cases: metric.size('held-out'), commands: metric.commands, hosts: metric.hosts, ...cost };
  return describePlan(planRuns(work, location.root, context, workFile));
}

/** The evidence applies only to the text that was run, so an edited candidate must pass the gate itself. */
async function offerToTest(session: Session, attempt: Attempt, exhibit: Diff): Promise<Attempt | undefined> {
  const edit = editIn(exhibit, attempt);
  if (!edit) return undefined;
  const { round, dimension, lessons, vouchedFor } = attempt;
  const edited = newAttempt(session, { by: 'author', round, dimension, lessons, vouchedFor, ...edit });
  const detail = estimateOf(session, edited);
  if (!detail) return edited;
  const answer = await session.context.conversation.ask({
    message: t('Your edit has not been run. Test it?', '你的修改还没有运行过。要测试吗？'),
    detail,
    choices: [
      { id: 'test', label: t('Test My Edit', '测试我的修改') },
      { id: 'discard', label: t('Discard My Edit', '放弃我的修改') },
    ],
  });
  // The author may have saved another edit while the question was open, so read the file again.
  if (answer && candidateKey(editIn(exhibit, attempt) ?? attempt) !== candidateKey(edit))
    return offerToTest(session, attempt, exhibit);
  if (answer === 'discard') writeWhole(exhibit.after, reviewText(attempt, 'after'));
  return answer === 'test' ? edited : undefined;
}

/** Screens the same candidate again with its leak allowed. Its runs were in no estimate, so they need their own yes. */
async function offerWithLeak(session: Session, attempt: Attempt, leak: PlacedLeak): Promise<Attempt | undefined> {
  const { by, round, dimension, direction, lessons, candidate, files, vouchedFor = [] } = attempt;
  const same = { by, round, dimension, direction, lessons, candidate, files };
  const allowed = newAttempt(session, { ...same, vouchedFor: [...vouchedFor, leak] });
  const detail = estimateOf(session, allowed);
  if (!detail) return allowed;
  const answer = await session.context.conversation.ask({
    message: t('Test it with that line in it?', '要在保留该行的情况下测试吗？'),
    detail,
    choices: [{ id: 'test', label: t('Test It', '测试') }],
  });
  return answer && allowed;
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
    if (choice === 'revert' || choice === 'undo' || choice === 'stop') return { choice };
    const [isEdited, leak] = [editIn(exhibit, attempt) !== undefined, attempt.objection?.leak];
    if (choice === 'keep' && !isEdited) return { choice };
    if (choice === 'allow' && leak && !isEdited) {
      const next = await offerWithLeak(session, attempt, leak);
      if (next) return { choice, next };
      continue;
    }
    if (!isEdited) {
      await session.context.conversation.ask({
        message: t('Change the new text, and save it.', '请修改新文本并保存。'),
        detail: exhibit.after,
        exhibit,
        choices: [{ id: 'done', label: t('Done', '完成') }],
      });
    }
    const next = await offerToTest(session, attempt, exhibit);
    if (next) return { choice: 'edit', next };
  }
}
