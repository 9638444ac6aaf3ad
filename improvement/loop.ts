import { t } from '../workspace/locale';
import { currentScores, newAttempt } from './attempts';
import { needsRegression } from './estimate';
import { ERROR_RATE, leastRuns } from './gate/error-rate';
import { recordedScores, rulesScore } from './measures/scores';
import { chooseDimension, propose } from './propose';
import { keptAttempts, keptEdit, type Loop, pointsGained } from './record';
import { commitAndMeasure, decide, isSentBack } from './round';
import { BudgetSpent, type Session } from './session';
import { baselineText, splitText } from './wording';

/** The budget must cover another round and the regression run, each at about the cost of the last round. */
const ROUNDS_TO_AFFORD = 2;

/** Screens an author's candidate before any question is asked. Its baseline uses only scores that cost nothing. */
export function addAuthorCandidate(session: Session): void {
  const { loop } = session;
  if (loop.candidate === undefined || loop.attempts.length > 0) return;
  loop.before = { ...rulesScore(session, loop.original), ...recordedScores(session) };
  loop.attempts.push(
    newAttempt(session, { by: 'author', round: 1, candidate: loop.candidate, files: loop.candidateFiles }),
  );
}

async function showBaseline(session: Session): Promise<void> {
  const { loop, context, attended, metric } = session;
  loop.before ??= { ...rulesScore(session, loop.original), ...(await metric.measure(session)) };
  session.save();
  const content = baselineText(loop.skill.name, loop.before);
  if (!attended || loop.candidate !== undefined) return context.conversation.progress({ message: content });
  if (loop.attempts.length > 0) return;
  const answer = await context.conversation.ask({
    message: t('This is the baseline. Start the rounds?', '这是基线。要开始改进吗？'),
    detail: splitText(loop),
    exhibit: { kind: 'text', language: 'markdown', content },
    choices: [
      { id: 'start', label: t('Start', '开始') },
      { id: 'stop', label: t('Stop', '停止') },
    ],
  });
  if (answer !== 'start') loop.stoppedBy = 'author';
}

/** Why no round follows the one that has just ended. */
function stopReason({ loop, settings, context }: Session, roundCostUsd: number): Loop['stoppedBy'] {
  const last = loop.attempts.at(-1);
  if (!last) return undefined;
  if (loop.candidate !== undefined) return 'one-candidate';
  if (last.ruling === 'unmeasured') return 'errors';
  if (last.round >= loop.rounds) return 'round-limit';
  if (settings.minGain > 0 && pointsGained(last) < settings.minGain) return 'small-gain';
  const left = (context.settings.maxCostUsd ?? Number.POSITIVE_INFINITY) - (context.budget.spent.costUsd ?? 0);
  return left < ROUNDS_TO_AFFORD * roundCostUsd ? 'budget' : undefined;
}

/** Each step is decided from the stored loop, so that the same code resumes a killed process where it stopped. */
async function runRounds(session: Session): Promise<void> {
  const { loop, context } = session;
  const spent = (): number => context.budget.spent.costUsd ?? 0;
  for (let spentAtStart = spent(); ; session.save()) {
    const last = loop.attempts.at(-1);
    if (last && !last.decision) {
      await decide(session, last);
      continue;
    }
    if (last?.decision === 'kept') await commitAndMeasure(session, last);
    if (last?.dimension && isSentBack(loop, last)) {
      loop.attempts.push(await propose(session, last.round, last.dimension));
      continue;
    }
    loop.stoppedBy ??= stopReason(session, spent() - spentAtStart);
    if (loop.stoppedBy) return;
    spentAtStart = spent();
    const dimension = await chooseDimension(session);
    if (dimension) loop.attempts.push(await propose(session, (last?.round ?? 0) + 1, dimension));
    else loop.stoppedBy = 'nothing-to-mend';
  }
}

/** Makes new runs on all cases. The rounds' own runs selected the text, so they overstate its gain. */
async function runRegression(session: Session): Promise<void> {
  const { loop, context, metric } = session;
  const kept = keptAttempts(loop).at(-1);
  if (!kept) return;
  if (!needsRegression(session)) {
    loop.regression = kept.trial;
    return;
  }
  const message = t('Regression run: all cases, against the original', '回归运行：在全部用例上与原始文本比较');
  context.conversation.progress({ message });
  loop.regression ??= { level: ERROR_RATE / 2, runsPerCase: leastRuns(context), setup: metric.split.setup };
  if (loop.regression.evidence && !loop.regression.evidence.withheld) return;
  loop.regression.evidence = await metric.compare(session, loop.regression, keptEdit(loop), 'all');
}

/** Runs the loop from its stored state until it ends or the budget is spent. */
export async function runLoop(session: Session): Promise<void> {
  const { loop } = session;
  loop.outOfBudget = undefined;
  try {
    await showBaseline(session);
    await runRounds(session);
    await runRegression(session);
    // Leave the loop unfinished without a regression verdict, so that resuming it can still reject what was kept.
    if (!loop.regression?.evidence?.withheld) loop.finishedAt = new Date().toISOString();
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
    loop.outOfBudget = true;
  }
  loop.after = currentScores(session);
}
