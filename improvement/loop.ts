import { t } from '../workspace/locale';
import { currentScores, newAttempt } from './attempts';
import { needsRegression } from './estimate';
import { ERROR_RATE, leastRuns } from './gate/error-rate';
import { recordedScores, rulesScore } from './measures/scores';
import { chooseDimension, propose } from './propose';
import { currentText, keptAttempts, type Loop, pointsGained } from './record';
import { baselineText } from './reports/text';
import { splitText } from './reports/wording';
import { adopt, decide, isSentBack } from './round';
import { BudgetSpent, type Session } from './session';

/** A round, then the regression run, each at about the cost of the last round. */
const ROUNDS_IN_HAND = 2;

/** An author's candidate is screened before anything is asked, and its baseline is what is known for nothing. */
export function takeCandidate(session: Session): void {
  const { loop } = session;
  if (loop.candidate === undefined || loop.attempts.length > 0) return;
  loop.before = { ...rulesScore(session, loop.original), ...recordedScores(session) };
  loop.attempts.push(newAttempt(session, { by: 'author', round: 1, candidate: loop.candidate }));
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
  return left < ROUNDS_IN_HAND * roundCostUsd ? 'budget' : undefined;
}

/** Each step is read from the stored loop, so that after a kill the same code goes on from the same place. */
async function playRounds(session: Session): Promise<void> {
  const { loop, context } = session;
  const spent = (): number => context.budget.spent.costUsd ?? 0;
  for (let spentAtStart = spent(); ; session.save()) {
    const last = loop.attempts.at(-1);
    if (last && !last.decision) {
      await decide(session, last);
      continue;
    }
    if (last?.decision === 'kept') await adopt(session, last);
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

/** New runs, on the cases that were learned from too: the rounds' own runs chose the text, and so flatter it. */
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
  const texts = { current: loop.original, candidate: currentText(loop) };
  if (loop.regression.evidence && !loop.regression.evidence.withheld) return;
  loop.regression.evidence = await metric.compare(session, loop.regression, texts, 'all');
}

/** From wherever the loop stands to its end, or to the end of the budget. */
export async function playLoop(session: Session): Promise<void> {
  const { loop } = session;
  loop.outOfBudget = undefined;
  try {
    await showBaseline(session);
    await playRounds(session);
    await runRegression(session);
    // Left open, so that the regression run can still speak against what was kept.
    if (!loop.regression?.evidence?.withheld) loop.finishedAt = new Date().toISOString();
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
    loop.outOfBudget = true;
  }
  loop.after = currentScores(session);
}
