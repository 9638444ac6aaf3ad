import type { Conversation } from '../../workspace/conversation';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { withOutcome } from '../grading/grade-run';
import { analysisPoints } from '../planning/analyses';
import { requireWithinCap } from '../planning/confirm';
import type { Plan } from '../planning/plan';
import type { Evaluation, EvaluationSetup, Run } from '../records/evaluation';
import { partnerOf, type Slot, slotKey, slotsOf } from '../records/slots';
import { armNames, outcomeName } from '../records/wording';
import { canStopAt } from '../results/early-stop';
import type { Cap } from '../running/budget';
import { type PoolLimits, runConcurrently } from '../running/pool';
import type { OpenEvaluation } from '../store/open-evaluation';
import { baselineHolds, isReusedBaseline } from './baseline-check';

/** How one evaluation's runs are made and judged. Neither step saves anything. */
export interface RunSteps {
  /** Runs the slot's case and applies its checks. */
  run(slot: Slot, signal: AbortSignal): Promise<Run>;
  /** The runs that a model has now graded. A pair's runs are passed together once, when both are there. */
  judge(run: Run, partner: Run | undefined, signal: AbortSignal): Promise<Run[]>;
}

type Limits = PoolLimits & { conversation: Conversation; plan: Plan };

const isPending = (run: Run | undefined): boolean => !run || run.outcome === 'ungraded';

function progressText(open: OpenEvaluation, slot: Slot): string {
  const [id, arm] = [excerpt(slot.caseId, 40), armNames(open.setup.kind)[slot.arm]];
  const outcome = outcomeName(open.get(slot)?.outcome ?? 'ungraded');
  return t(
    `Case ${id} · ${arm} · run ${slot.number}: ${outcome}`,
    `用例 ${id} · ${arm} · 第 ${slot.number} 次：${outcome}`,
  );
}

/** Makes and grades what is missing among the first `runsPerCase` runs of each case. */
function fillSlots(
  open: OpenEvaluation,
  runsPerCase: number,
  steps: RunSteps,
  limits: Limits,
): Promise<Cap | undefined> {
  const slots = slotsOf(open.setup);
  const pending = slots.filter((slot) => isPending(open.get(slot)));
  const claimedPairs = new Set<string>();
  const due = pending.filter(({ number }) => number <= runsPerCase);
  return runConcurrently(due, limits, async (slot, signal) => {
    const run = open.get(slot) ?? (await steps.run(slot, signal));
    if (!open.get(slot)) open.put(run);
    // Both runs of a resumed pair may get here at once, and the panel must be paid only once.
    const pairKey = slotKey({ ...slot, arm: 'with' });
    const partner = claimedPairs.has(pairKey) ? undefined : open.get(partnerOf(slot));
    if (partner) claimedPairs.add(pairKey);
    for (const judged of await steps.judge(run, partner, signal)) open.put(judged);
    const done = slots.length - pending.filter((each) => isPending(open.get(each))).length;
    limits.conversation.progress({ message: progressText(open, slot), done, total: slots.length });
  });
}

/** Drops the reused baseline runs if the new ones do not bear them out, and says whether it did. */
function dropChangedBaseline(open: OpenEvaluation, stage: number, { conversation, plan }: Limits): boolean {
  const evaluation = open.snapshot();
  if (baselineHolds(evaluation, stage)) return false;
  open.update({ fresh: true });
  const paired = evaluation.cases.filter(({ grading }) => grading === 'panel').map(({ id }) => id);
  for (const run of evaluation.runs.filter(isReusedBaseline)) {
    // A panel's grade was relative to the run that is dropped.
    const partner = paired.includes(run.caseId) && open.get(partnerOf(run));
    if (partner) open.put(withOutcome({ ...partner, grades: [], gradingError: undefined }, 'panel'));
    open.remove(run);
  }
  const message = t(
    'New baseline runs do not bear out the stored ones, so those are made again.',
    '新的运行未能印证已保存的基线运行，因此重新运行。',
  );
  conversation.progress({ message });
  requireWithinCap({ ...plan, runs: plan.runs + (plan.reused ?? 0) });
  return true;
}

/** Works up to each interim analysis in turn, stops at the first that has a verdict, and says how the evaluation ended. */
async function runStages(open: OpenEvaluation, steps: RunSteps, limits: Limits): Promise<Partial<EvaluationSetup>> {
  let reached = 0;
  for (const stage of analysisPoints(open.setup)) {
    if (reached > 0 && canStopAt(open.snapshot(), reached)) break;
    do {
      const cap = await fillSlots(open, stage, steps, limits);
      if (cap) return { state: 'stopped', stoppedBy: cap };
    } while (dropChangedBaseline(open, stage, limits));
    reached = stage;
  }
  // After an early stop, the later runs are only copies of reused ones.
  for (const run of open.snapshot().runs) if (run.number > reached && run.reusedFrom) open.remove(run);
  return { state: 'finished', finishedAt: new Date().toISOString(), runsPerCase: reached };
}

/** Makes the runs that an evaluation lacks, and records how it ended. */
export async function completeRuns(open: OpenEvaluation, steps: RunSteps, limits: Limits): Promise<Evaluation> {
  const { conversation } = limits;
  try {
    open.update(await runStages(open, steps, limits));
    return open.snapshot();
  } catch (error) {
    open.update({ state: 'stopped', stoppedBy: conversation.signal.aborted ? 'cancel' : 'error' });
    throw error;
  }
}
