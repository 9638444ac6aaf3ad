import { t } from '../workspace/locale';
import { UserError } from '../workspace/user-error';
import { commitAttempt } from './branch';
import { type Answer, checkpoint } from './checkpoint';
import { EDITOR_TRIES } from './estimate';
import { changeWorkingFiles } from './files/working-files';
import { mayBeKept, rulingOn } from './gate/ruling';
import { predictAttempt, settleAttempt } from './ledger-entries';
import { architectureOf } from './measures/scores';
import { type Attempt, type Loop, workingEdit } from './record';
import type { Session } from './session';
import { rulingText } from './wording';

/** Gathers the evidence for the ruling, and saves after each part so that none is paid for twice. */
async function gatherEvidence(session: Session, attempt: Attempt): Promise<void> {
  const { context, metric } = session;
  const { trial, round } = attempt;
  predictAttempt(session, attempt);
  if (trial && !trial.evidence) {
    const message = t(`Round ${round}: running the old and the new text`, `第 ${round} 轮：正在运行新旧文本`);
    context.conversation.progress({ message });
    trial.evidence = await metric.compare(session, trial, attempt, 'held-out');
    session.save();
  }
  if (trial && !trial.evidence?.withheld) {
    if (context.judge) attempt.panel ??= await metric.askPanel?.(session, trial, context.judge);
    session.save();
    if (attempt.dimension === 'architecture')
      attempt.after.architecture = await architectureOf(session, attempt.candidate);
  }
  attempt.ruling = rulingOn(attempt);
  settleAttempt(session, attempt);
  session.save();
}

/** A rejected candidate cost no run, so the editing model may try again within the round. */
export function isSentBack({ attempts, stoppedBy }: Loop, attempt: Attempt): boolean {
  const inRound = attempts.filter(({ round }) => round === attempt.round);
  return !stoppedBy && attempt.by === 'editor' && attempt.objection !== undefined && inRound.length < EDITOR_TRIES;
}

function reasonFor({ loop, attended }: Session, attempt: Attempt, { choice }: Answer): string {
  const declined = workingEdit(loop) ? undefined : t('The author reverted it.', '作者决定回退。');
  const notes = {
    keep: attempt.ruling !== 'verified' && t('The author kept it.', '作者决定保留。'),
    revert:
      mayBeKept(attempt, true) &&
      (attended ? declined : t('Only a verified gain is kept unattended.', '无人值守时只保留已验证的提升。')),
    undo: undefined,
    edit: t('The author edited it.', '作者对它作了修改。'),
    allow: t('The author said that it belongs.', '作者确认这些文字理应保留。'),
    stop: t('The author stopped here.', '作者在此停止。'),
  };
  return [rulingText(attempt), notes[choice]].filter(Boolean).join(' ');
}

/** The verdict is worth showing even where the edit cannot be taken out. */
function undoWorkingEdit({ location, loop, context }: Session): void {
  try {
    changeWorkingFiles(location, loop, 'undo');
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    context.conversation.notice(error.message);
  }
}

/** Takes a candidate through the gate and the checkpoint to its decision. */
export async function decide(session: Session, attempt: Attempt): Promise<void> {
  const { loop, attended } = session;
  if (!attempt.ruling) await gatherEvidence(session, attempt);
  const isWorthAsking = attended && !isSentBack(loop, attempt) && attempt.objection?.code !== 'unchanged';
  const answer: Answer = isWorthAsking
    ? await checkpoint(session, attempt)
    : { choice: mayBeKept(attempt, false) ? 'keep' : 'revert' };
  attempt.decision = answer.choice === 'keep' ? 'kept' : 'reverted';
  attempt.reason = reasonFor(session, attempt, answer);
  if ('next' in answer) loop.attempts.push(answer.next);
  if (answer.choice === 'stop') loop.stoppedBy = 'author';
  session.save();
  if (answer.choice === 'undo') undoWorkingEdit(session);
  if (!isWorthAsking) session.context.conversation.progress({ message: attempt.reason });
}

/** Commits a kept candidate, and measures it as the baseline was. */
export async function commitAndMeasure(session: Session, attempt: Attempt): Promise<void> {
  const { loop, metric } = session;
  attempt.commit ??= await commitAttempt(session, attempt);
  session.save();
  if (loop.candidate !== undefined) return;
  attempt.after = { ...attempt.after, ...(await metric.measure(session)) };
  session.save();
}
