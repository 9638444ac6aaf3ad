import { lineEndOf } from '../rubric/lines';
import { hashOf } from '../workspace/fingerprint';
import { leastRuns, nextLevel, runsToDecide } from './gate/error-rate';
import { bytesOf, candidateKey, growthOf, mostBytes, objectionTo, textKey } from './gate/objections';
import { rulesScore } from './measures/scores';
import { type Attempt, currentText, keptAttempts, keptEdit, type Loop, type Trial } from './record';
import type { Scorecard } from './scorecard';
import type { Session } from './session';

type Proposal = Pick<Attempt, 'by' | 'round' | 'candidate' | 'files' | 'dimension' | 'direction' | 'vouchedFor'> & {
  lessons?: string[];
};

export function currentScores({ loop }: Session): Scorecard {
  return keptAttempts(loop).at(-1)?.after ?? loop.before ?? {};
}

/** The bytes that the skill's text files may still gain together. */
export function spareBytes(loop: Loop): number {
  const { original, textBytes = bytesOf(original) } = loop;
  return mostBytes(textBytes) - textBytes - growthOf(keptEdit(loop));
}

/** The id is derived from the loop, so that the ledger can record a prediction before the attempt exists. */
export function nextAttemptId({ loop }: Session): string {
  return hashOf([loop.id, loop.attempts.length]).slice(0, 12);
}

/** All that has been tried against the current SKILL.md, in this loop and before it. */
function attemptsOnCurrent({ loop, earlier }: Session): Attempt[] {
  const key = textKey(currentText(loop));
  return [...earlier.filter(({ subject }) => subject === loop.subject), loop]
    .flatMap(({ attempts }) => attempts)
    .filter(({ current }) => textKey(current) === key);
}

/** Leaves out candidates whose runs ended in errors, because those were never really tested. */
export function revertedOnCurrent(session: Session): Attempt[] {
  return attemptsOnCurrent(session).filter(
    ({ decision, ruling }) => decision === 'reverted' && ruling !== 'unmeasured',
  );
}

/** The significance levels already spent. Earlier loops on the same text count, so that restarting earns no new chances. */
export function levelsSpent(session: Session): number[] {
  const attempts = new Set([...session.loop.attempts, ...attemptsOnCurrent(session)]);
  return [...attempts].flatMap(({ trial }) =>
    trial && !trial.repeats && !trial.evidence?.withheld ? trial.level : [],
  );
}

export function runsAt({ loop, metric, context }: Session, level: number): number {
  return loop.runs ?? runsToDecide(metric.size('held-out'), level, leastRuns(context));
}

/** Reuses the result of an identical earlier trial, unless the author asks for more runs, which counts as a new test. */
function trialFor(session: Session, proposed: Pick<Attempt, 'candidate' | 'files'>): Pick<Attempt, 'trial' | 'panel'> {
  const { loop, metric, context, fresh } = session;
  const { timeoutSeconds, maxTurns } = context.settings;
  const content = [loop.content, ...keptEdit(loop).files];
  const setup = hashOf([metric.split.setup, ...content, loop.runner, loop.judge, timeoutSeconds, maxTurns]);
  const answered = attemptsOnCurrent(session).findLast(
    ({ trial, ...tried }) =>
      candidateKey(tried) === candidateKey(proposed) &&
      trial?.setup === setup &&
      trial.evidence &&
      !trial.evidence.withheld &&
      trial.runsPerCase >= (loop.runs ?? 1),
  );
  if (answered?.trial && !fresh) {
    return { trial: { ...answered.trial, repeats: answered.trial.repeats ?? answered.at }, panel: answered.panel };
  }
  const level = nextLevel(levelsSpent(session), loop.rounds);
  const trial: Trial = { level, runsPerCase: runsAt(session, level), setup };
  return { trial };
}

/** Screens a candidate and plans its trial. Nothing is stored or paid for. */
export function newAttempt(session: Session, { lessons = [], ...proposal }: Proposal): Attempt {
  const { loop, metric, settings, lint } = session;
  const current = currentText(loop);
  // Keep the current BOM and line ends, because how a text editor saves a file is not part of the edit.
  const unmarked = current.startsWith('\uFEFF') ? proposal.candidate : proposal.candidate.replace(/^\uFEFF/, '');
  const candidate = unmarked.replace(/\r\n?|\n/g, lineEndOf(current));
  const proposed = { candidate, files: proposal.files };
  const vouchedFor = (proposal.vouchedFor ?? []).flatMap(({ text, quote }) => [text, quote]);
  const objection = objectionTo(proposed, proposal.by, {
    subject: loop.subject,
    original: loop.original,
    current,
    spareBytes: spareBytes(loop),
    cases: metric.guarded,
    allowedText: [...settings.allowedText, ...vouchedFor],
    findingsIn: (text, files) => lint(text, files).findings,
    reverted: revertedOnCurrent(session).filter((attempt) => vouchedFor.length === 0 || !attempt.objection?.leak),
  });
  return {
    ...proposal,
    id: nextAttemptId(session),
    at: new Date().toISOString(),
    current,
    candidate,
    lessons,
    before: currentScores(session),
    after: rulesScore(session, candidate, proposal.files),
    ...(objection ? { objection } : trialFor(session, proposed)),
  };
}
