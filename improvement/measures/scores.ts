import { judgeArchitecture } from '../../evaluation/grading/judging/architecture';
import { skillRecord } from '../../evaluation/planning/skill';
import { recordArchitecture } from '../../library/record-evaluation';
import { standingOf } from '../../library/status';
import { skillHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { Change } from '../files/changes';
import { textKey } from '../gate/objections';
import type { Mark, Scorecard } from '../scorecard';
import { requireBudget, type Session } from '../session';

export function rulesScore({ lint }: Session, text: string, files?: Change[]): Scorecard {
  return lint(text, files).score.dimensions;
}

/** Reads the original text's scores from the ledger, which costs nothing. */
export function recordedScores({ location, loop }: Session): Scorecard {
  if (skillHash(location.skillFile, loop.original) !== loop.content) return {};
  const { effect, architecture } = standingOf(location.skillFile, loop.original);
  return {
    ...(effect?.score && !effect.stale && { effect: effect.score }),
    ...(architecture &&
      !architecture.stale && { architecture: { points: architecture.points, outOf: architecture.outOf } }),
  };
}

/** Each text is judged once. A judge that cannot answer in the form leaves the dimension unmeasured. */
export async function architectureOf(session: Session, text: string): Promise<Mark | undefined> {
  const { loop, context, workFile, location } = session;
  const { judge, settings, budget, conversation } = context;
  const key = textKey(text);
  if (!judge || loop.architecture[textKey(loop.original)] === null) return undefined;
  if (loop.architecture[key] === undefined) {
    requireBudget(context);
    conversation.progress({ message: t('Judging the architecture', '正在评审架构') });
    const { signal } = conversation;
    try {
      const judged = await judgeArchitecture(workFile, { judge, panelSize: settings.panelSize, signal }, text);
      budget.spend(judged.usage);
      loop.architecture[key] = judged;
      recordArchitecture(location.root, skillRecord(workFile, text), { points: judged.points, outOf: judged.outOf });
    } catch (error) {
      if (signal.aborted || !(error instanceof UserError)) throw error;
      conversation.notice(`${t('The architecture is not measured.', '架构未能测量。')} ${error.message}`);
      loop.architecture[key] = null;
    }
    session.save();
  }
  const judged = loop.architecture[key];
  return judged ? { points: judged.points, outOf: judged.outOf } : undefined;
}
