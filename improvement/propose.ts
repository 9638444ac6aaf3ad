import { dirname } from 'node:path';
import { lessonsFor } from '../library/lessons/known-failures';
import { preferences } from '../library/profile/profile';
import { traceRuns } from '../library/trace/tracer';
import { parseSkill } from '../rubric/parsed-skill';
import { excerpt } from '../workspace/excerpt';
import { t } from '../workspace/locale';
import { snapshotOf } from '../workspace/snapshot';
import { AIMS, candidateIn, editorQuestion } from './advice/editor';
import { askAdviser } from './advice/question';
import { directionIn, teacherQuestion } from './advice/teacher';
import { currentScores, newAttempt, nextAttemptId, revertedOnCurrent } from './attempts';
import { bytesOf, mostBytes, textKey } from './gate/objections';
import { predictAttempt } from './ledger-entries';
import { type Attempt, currentText } from './record';
import { type AnyDimension, nameOf, weakestDimension } from './scorecard';
import type { Practice, Session } from './session';

const MOST_FINDINGS = 12;

/** Chooses the dimension for the next round, or `undefined` if nothing is left to fix. */
export async function chooseDimension(session: Session): Promise<AnyDimension | undefined> {
  const practice = await session.metric.practise(session);
  const hasFailures = practice.some(({ passed }) => !passed);
  if (session.loop.subject === 'description') return hasFailures || practice.length === 0 ? 'frontmatter' : undefined;
  const card = { ...currentScores(session) };
  // The effect is worth a round exactly when there is a failed run to learn from, whatever its points.
  if (card.effect)
    card.effect = hasFailures
      ? { ...card.effect, points: Math.min(card.effect.points, card.effect.outOf - 1) }
      : undefined;
  const inVain = revertedOnCurrent(session).flatMap(({ dimension, by }) => (by === 'editor' && dimension) || []);
  const weakest = weakestDimension(card, inVain);
  // Changing the body cannot help an agent that never opens the skill.
  const isUnread = hasFailures && practice.every(({ passed, unread }) => passed || unread);
  return weakest === 'effect' && isUnread ? 'frontmatter' : weakest;
}

function findingsIn({ loop, lint }: Session, dimension: AnyDimension): string[] {
  const text = currentText(loop);
  if (dimension === 'architecture') {
    const aspects = loop.architecture[textKey(text)]?.aspects ?? [];
    return aspects.flatMap(({ points, outOf, remarks }) => (points < outOf ? remarks : []));
  }
  return lint(text)
    .findings.filter(({ loss }) => loss?.dimension === dimension)
    .slice(0, MOST_FINDINGS)
    .map(({ message, start, end }) => `At "${excerpt(text.slice(start, end), 80)}": ${message}`);
}

async function directionFor(session: Session, dimension: AnyDimension, practice: Practice[]): Promise<string> {
  const { loop, context, location, metric, settings } = session;
  const failed = practice.filter(({ passed }) => !passed);
  if (failed.length === 0) return '';
  const current = currentText(loop);
  context.conversation.progress({ message: t('The teacher reads the failed runs', '教师正在阅读失败的运行') });
  // The cures are mostly in the runs that passed.
  const runs = practice.flatMap(({ run }) => run ?? []);
  const { failures } = traceRuns(parseSkill(snapshotOf(location.skillFile, current)), runs);
  const reply = await askAdviser(context, teacherQuestion(current, AIMS[dimension], failed, failures));
  return directionIn(reply, [current, ...settings.allowedText], metric.guarded);
}

/** Asks the teacher for a direction and the editing model for a candidate. Neither sees a held-out case or its runs. */
export async function propose(session: Session, round: number, dimension: AnyDimension): Promise<Attempt> {
  const { loop, context, location, metric } = session;
  const current = currentText(loop);
  const folder = dirname(location.skillFile);
  const advice = dimension === 'frontmatter' ? [] : lessonsFor(folder, current);
  const lessons = advice.map(({ id }) => id);
  predictAttempt(session, { id: nextAttemptId(session), by: 'editor', round, dimension, lessons });
  const practice = await metric.practise(session);
  const sentBack = loop.attempts.find((attempt) => attempt.round === round);
  const direction = sentBack?.direction ?? (await directionFor(session, dimension, practice));
  const name = nameOf(dimension);
  context.conversation.progress({
    message: t(`Round ${round}: the editor works on ${name}`, `第 ${round} 轮：编辑模型正在修改${name}`),
  });
  const brief = {
    current,
    dimension,
    findings: findingsIn(session, dimension),
    direction,
    passed: practice.filter(({ passed }) => passed),
    lessons: advice,
    reverted: revertedOnCurrent(session).filter(({ by }) => by === 'editor'),
    preferences: preferences(folder),
    spareBytes: mostBytes(loop.original) - bytesOf(current),
  };
  const candidate = candidateIn(await askAdviser(context, editorQuestion(brief)), brief);
  return newAttempt(session, { by: 'editor', round, dimension, direction, lessons, candidate });
}
