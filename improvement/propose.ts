import { dirname } from 'node:path';
import { lessonsFor } from '../library/lessons/known-failures';
import { preferences } from '../library/profile/profile';
import type { TracedFailure } from '../library/trace/trace';
import { traceRuns } from '../library/trace/tracer';
import { parseSkill } from '../rubric/parsed-skill';
import { personalFiles } from '../workspace/content/content-files';
import { readSkillFiles } from '../workspace/content/skill-files';
import { excerpt } from '../workspace/excerpt';
import { t } from '../workspace/locale';
import { snapshotOf } from '../workspace/snapshot';
import { AIMS, candidateIn, editorQuestion } from './advice/editor';
import { askAdviser, withoutThoughts } from './advice/question';
import { editableFiles, scriptInterfaces } from './advice/resources';
import { failedSteps, teacherQuestion, withoutLeaks } from './advice/teacher';
import { currentScores, newAttempt, nextAttemptId, revertedOnCurrent, spareBytes } from './attempts';
import { mayAddFile } from './files/new-files';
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

/** What the skill's scripts and the runs of the learning cases show. */
interface Observations {
  practice: Practice[];
  failures: TracedFailure[];
  interfaces: string[];
}

function screened({ loop, metric, settings }: Session, text: string): string {
  return withoutLeaks(text, [currentText(loop), ...settings.allowedText], metric.guarded);
}

async function directionFor(session: Session, dimension: AnyDimension, observed: Observations): Promise<string> {
  const { loop, context } = session;
  const failed = observed.practice.filter(({ passed }) => !passed);
  if (failed.length === 0) return '';
  context.conversation.progress({ message: t('The teacher reads the failed runs', '教师正在阅读失败的运行') });
  const question = teacherQuestion(currentText(loop), AIMS[dimension], failed, observed.failures, observed.interfaces);
  return screened(session, withoutThoughts(await askAdviser(context, question)));
}

/** Asks the teacher for a direction and the editing model for a candidate. Neither sees a held-out case or its runs. */
export async function propose(session: Session, round: number, dimension: AnyDimension): Promise<Attempt> {
  const { loop, context, location, metric, workFile } = session;
  const current = currentText(loop);
  const folder = dirname(location.skillFile);
  // A lesson that was written from a failed run quotes its case, which may be held out.
  const advice = (dimension === 'frontmatter' ? [] : lessonsFor(folder, current)).filter(
    ({ problem, fix }) => screened(session, `${problem} ${fix}`) !== '',
  );
  const lessons = advice.map(({ id }) => id);
  predictAttempt(session, { id: nextAttemptId(session), by: 'editor', round, dimension, lessons });
  const practice = await metric.practise(session);
  const [parsed, shipped] = [parseSkill(snapshotOf(workFile, current)), readSkillFiles(dirname(workFile))];
  // A file that git ignores may hold a key, and a change to it would be stored and committed.
  for (const path of personalFiles(folder).included) shipped.delete(path);
  // The cures are mostly in the runs that passed.
  const { failures } = traceRuns(
    parsed,
    practice.flatMap(({ run }) => run ?? []),
  );
  const interfaces = scriptInterfaces(parsed, shipped);
  const sentBack = loop.attempts.find((attempt) => attempt.round === round);
  const direction = sentBack?.direction ?? (await directionFor(session, dimension, { practice, failures, interfaces }));
  const name = nameOf(dimension);
  context.conversation.progress({
    message: t(`Round ${round}: the editor works on ${name}`, `第 ${round} 轮：编辑模型正在修改${name}`),
  });
  const findings = findingsIn(session, dimension);
  const steps = failedSteps(failures).map((step) => screened(session, step));
  const clues = [...steps, ...findings, direction].join('\n');
  const brief = {
    current,
    dimension,
    findings,
    direction,
    interfaces,
    failedSteps: steps,
    files: dimension === 'frontmatter' ? [] : editableFiles(parsed, shipped, clues),
    mayAdd: (path: string) => mayAddFile(path, folder, dirname(workFile)),
    passed: practice.filter(({ passed }) => passed),
    lessons: advice,
    reverted: revertedOnCurrent(session).filter(({ by }) => by === 'editor'),
    preferences: preferences(folder),
    spareBytes: Math.min(spareBytes(loop), mostBytes(bytesOf(loop.original)) - bytesOf(current)),
  };
  const candidate = candidateIn(await askAdviser(context, editorQuestion(brief)), brief);
  return newAttempt(session, { by: 'editor', round, dimension, direction, lessons, ...candidate });
}
