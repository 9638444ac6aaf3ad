import { join } from 'node:path';
import type { RunContext } from '../../../evaluation/engine/context';
import { type PreparedEvaluation, prepare, prepareResume } from '../../../evaluation/engine/prepare';
import { combinePlans } from '../../../evaluation/planning/combine-plans';
import { confirmPlans } from '../../../evaluation/planning/confirm';
import { isSameQuestion } from '../../../evaluation/planning/matching';
import type { Plan } from '../../../evaluation/planning/plan';
import type { Evaluation } from '../../../evaluation/records/evaluation';
import { summarize } from '../../../evaluation/results/summarize';
import type { RunnerOptions } from '../../../evaluation/runners/choice';
import { Budget } from '../../../evaluation/running/budget';
import { listEvaluations, loadEvaluation } from '../../../evaluation/store/store';
import { batchPage } from '../../../reports/evaluation/batch/html';
import { batchFiles } from '../../../reports/evaluation/batch/render';
import { type Batch, type BatchRow, lacksVerdict, runnerLabel } from '../../../reports/evaluation/batch/rows';
import type { Conversation } from '../../../workspace/conversation';
import { writeWhole } from '../../../workspace/files/write-file';
import { t } from '../../../workspace/locale';
import { dryPlan } from '../dry-plan';
import type { EvaluationRequest } from '../evaluate';
import { reportOf } from '../report';
import { isOpen } from '../resume';
import { type Outcome, runAndRecord } from '../run-and-record';
import { openRunContext } from '../run-context';
import { askingOnce } from './ask-once';
import { findTargets, problemOf, type SkillsRequest, type Target } from './targets';

export interface BatchRequest extends SkillsRequest, Omit<EvaluationRequest, 'skill' | 'more' | 'id' | 'shard'> {
  /** Each skill is evaluated once for each of these, laid over the request's own options. */
  runners?: RunnerOptions[];
}

/** One skill on one runner. */
interface Job {
  target: Target;
  context: RunContext;
  prepared: PreparedEvaluation;
}

const isTarget = (each: Target | BatchRow): each is Target => 'place' in each;
const isJob = (each: Job | BatchRow): each is Job => 'prepared' in each;

function optionSets(request: BatchRequest): BatchRequest[] {
  return (request.runners?.length ? request.runners : [{}]).map((runner) => ({ ...request, ...runner }));
}

function evaluatedRow({ name, place }: Target, outcome: Outcome): BatchRow {
  return {
    name,
    file: place.skillFile,
    runner: outcome.result.runner,
    state: 'evaluated',
    ...reportOf(outcome, place),
  };
}

function failedRow({ name, place }: Target, { runner }: RunContext, problem: string): BatchRow {
  return { name, file: place.skillFile, runner: runner.identity, state: 'failed', problem };
}

function lastOfSameQuestion({ root, design, evaluation }: PreparedEvaluation): Evaluation | undefined {
  const last = listEvaluations(root, design.skillFile).find(
    (each) => !each.shard && !each.regraded && isSameQuestion(each, evaluation),
  );
  return last && loadEvaluation(root, last.id);
}

function jobFor(target: Target, context: RunContext, { fresh, resume }: BatchRequest): Job | BatchRow {
  const { place, experiment, cases } = target;
  const design = { skillFile: place.skillFile, experiment, cases, runsPerCase: context.settings.runs, fresh };
  try {
    const prepared = prepare(design, context);
    const stored = resume && lastOfSameQuestion(prepared);
    if (!stored) return { target, context, prepared };
    if (isOpen(stored)) return { target, context, prepared: prepareResume(design, stored, context) };
    return evaluatedRow(target, { evaluation: stored, result: summarize(stored) });
  } catch (error) {
    return failedRow(target, context, problemOf(error));
  }
}

async function runJob({ target, context, prepared }: Job, budget: Budget): Promise<BatchRow> {
  if (budget.reached()) {
    const late = t('The cap on time or money was reached before its turn.', '轮到它之前已达到时间或费用上限。');
    return failedRow(target, context, late);
  }
  const { conversation, runner } = context;
  const title = `${target.name} · ${runnerLabel(runner.identity)}`;
  const progress: Conversation['progress'] = (step) =>
    conversation.progress({ ...step, message: `${title}: ${step.message}` });
  budget.changeSpenders();
  try {
    const shared = { ...context, budget, conversation: { ...conversation, progress } };
    return evaluatedRow(target, await runAndRecord(prepared, shared));
  } catch (error) {
    if (conversation.signal.aborted) throw error;
    return failedRow(target, context, problemOf(error));
  }
}

function leadOf(jobs: Job[]): string {
  const names = [...new Set(jobs.map(({ target }) => target.name))].join(', ');
  return t(`Skills: ${names}.`, `技能：${names}。`);
}

/** Evaluates each skill on each runner, after one question and within one budget. */
export async function evaluateBatch(request: BatchRequest, given: Conversation): Promise<Batch> {
  const conversation = askingOnce(given);
  const entries: (Job | BatchRow)[] = [];
  for (const target of await findTargets(request)) {
    if (!isTarget(target)) entries.push(target);
    else {
      for (const options of optionSets(request))
        entries.push(jobFor(target, await openRunContext(options, target.place.folder, conversation), request));
    }
  }
  const jobs = entries.filter(isJob);
  const parts = jobs.map(({ prepared, context }) => ({ ...context, plan: prepared.plan }));
  await confirmPlans(parts, { conversation, agreed: request.yes, lead: leadOf(jobs) });
  const budget = new Budget(combinePlans(parts.map(({ plan }) => plan))?.caps ?? {});
  const rows: BatchRow[] = [];
  for (const entry of entries) rows.push(isJob(entry) ? await runJob(entry, budget) : entry);
  return { against: request.against, rows };
}

/** The most that `evaluateBatch` would run, and the skills that it would leave out. */
export async function planBatch(
  request: BatchRequest,
  given: Conversation,
): Promise<{ plan?: Plan; skills: string[]; leftOut: BatchRow[] }> {
  const conversation = askingOnce(given);
  const found = await findTargets(request);
  const targets = found.filter(isTarget);
  const plans: Plan[] = [];
  for (const { place, cases } of targets) {
    for (const options of optionSets(request))
      plans.push(await dryPlan(place, cases, { ...options, plan: true }, conversation));
  }
  return {
    plan: combinePlans(plans),
    skills: targets.map(({ place }) => place.skillFile),
    leftOut: found.flatMap((each) => (isTarget(each) ? [] : each)),
  };
}

/** For the editor: the table as a page, and for each row its skill and the id of its evaluation. */
export async function evaluateBatchWithPage(
  request: BatchRequest,
  conversation: Conversation,
): Promise<{ page: string; rows: { file: string; id?: string }[]; isComplete: boolean }> {
  const batch = await evaluateBatch(request, conversation);
  const rows = batch.rows.map((row) => ({ file: row.file, id: row.state === 'evaluated' ? row.result.id : undefined }));
  // A row with no runner failed for a fault in its files, which resuming would not get past.
  return { page: batchPage(batch), rows, isComplete: !batch.rows.some((row) => 'runner' in row && lacksVerdict(row)) };
}

export function writeBatchReports(folder: string, batch: Batch): void {
  for (const [path, text] of batchFiles(batch)) writeWhole(join(folder, path), text, { flush: false });
}
