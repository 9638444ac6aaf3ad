import type { RunContext } from '../../evaluation/engine/context';
import { type PreparedEvaluation, prepare } from '../../evaluation/engine/prepare';
import { confirmPlan } from '../../evaluation/planning/confirm';
import type { Plan } from '../../evaluation/planning/plan';
import { skillName } from '../../evaluation/planning/skill';
import type { Evaluation, EvaluationSetup } from '../../evaluation/records/evaluation';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { type Conversation, withLead } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { isExpected, UserError } from '../../workspace/user-error';
import { openAdviser } from '../runners/open';
import { experimentFor } from './against';
import { chosenCases, draftedCases, requireCases } from './chosen-cases';
import { dryPlan } from './dry-plan';
import { type Report, reportOf } from './report';
import { findResumable, isOpen, prepareResumed } from './resume';
import { enter, runAndRecord } from './run-and-record';
import { openRunContext, type RunOptions } from './run-context';
import { resolveSkill, type SkillLocation, type SkillRequest } from './stored';

export interface EvaluationRequest extends SkillRequest, RunOptions {
  /** The ids of the cases to run. By default all. */
  case?: string[];
  /** A git revision. The skill is set against its state there, and not against no skill. */
  against?: string;
  /** Finish a stored evaluation. */
  resume?: boolean;
  /** Extend a stored evaluation that is inconclusive. */
  more?: boolean;
  /** The one to finish or extend. By default the last. */
  id?: string;
  /** Reuse no stored baseline runs. */
  fresh?: boolean;
  shard?: EvaluationSetup['shard'];
}

/**
 * One skill on one runner, planned and not yet agreed to. Work on several skills or models prepares one of these for
 * each, asks once, and hands each to `runAndRecord`.
 */
export interface Ready {
  prepared: PreparedEvaluation;
  context: RunContext;
}

function locate(request: EvaluationRequest): { place: SkillLocation; stored?: Evaluation } {
  const place = resolveSkill(request.skill);
  // A skill that no agent would load is refused before any question.
  skillName(place.skillFile);
  return { place, stored: request.resume || request.more ? findResumable(place, request) : undefined };
}

async function prepareNew(
  place: SkillLocation,
  request: EvaluationRequest,
  conversation: Conversation,
): Promise<Ready> {
  const { skillFile, folder } = place;
  const { fresh, shard, yes } = request;
  const experiment = await experimentFor(skillFile, request.against);
  let cases = chosenCases(place, request.case);
  // With no runner at all the author still gets a scaffold, which is the first thing that they lack.
  if (cases.length === 0) {
    cases = await draftedCases(place, { judge: await openAdviser(request, folder, conversation), conversation }, yes);
  }
  const context = await openRunContext(request, folder, conversation);
  const runsPerCase = context.settings.runs;
  return {
    context,
    prepared: prepare({ skillFile, experiment, cases, runsPerCase, fresh, shard }, context),
  };
}

/** An error that leaves finished runs behind says so, and its remedy is to resume. */
function resumable(error: unknown, { root, design, evaluation: { id } }: PreparedEvaluation): unknown {
  const isStored = listEvaluations(root, design.skillFile).some((each) => each.id === id);
  if (!isExpected(error) || !isStored || loadEvaluation(root, id).runs.length === 0) return error;
  const saved = t('The finished runs are saved.', '已完成的运行都已保存。');
  return new UserError(`${error.message}\n${saved}`, error.remedy ?? { code: 'resume', id });
}

/** Has the question say which evaluation goes on, since its runner may not be the one that is chosen now. */
function namingEvaluation({ id, skill }: Evaluation, context: RunContext): RunContext {
  const lead = t(
    `This continues evaluation ${id} of ${skill.name}, with the runner that it began with.`,
    `这将继续 ${skill.name} 的评估 ${id}，并沿用它开始时的运行器。`,
  );
  return { ...context, conversation: withLead(context.conversation, lead) };
}

/** What `evaluate` would run. */
export async function planEvaluation(given: EvaluationRequest, conversation: Conversation): Promise<Plan> {
  const request = { ...given, plan: true };
  const { place, stored } = locate(request);
  if (!stored) {
    await experimentFor(place.skillFile, request.against);
    return dryPlan(place, requireCases(chosenCases(place, request.case), place), request, conversation);
  }
  const { prepared, context } = await prepareResumed(place, stored, request, conversation);
  return { ...prepared.plan, missing: await context.findMissing?.(prepared.plan.hosts ?? [], prepared.plan.supplied) };
}

/** Runs a skill's cases with and without it, once the cost is agreed, and enters the verdict in the ledger. */
export async function evaluate(request: EvaluationRequest, conversation: Conversation): Promise<Report> {
  const { place, stored } = locate(request);
  if (stored && request.resume && !isOpen(stored)) {
    conversation.notice(t('Nothing is left to run. This is the last result.', '没有未完成的运行，以下是上次的结果。'));
    return reportOf(await enter(place.root, stored), place);
  }
  const { prepared, context } = await (stored
    ? prepareResumed(place, stored, request, conversation)
    : prepareNew(place, request, conversation));
  await confirmPlan(prepared.plan, stored ? namingEvaluation(stored, context) : context, request.yes);
  try {
    return reportOf(await runAndRecord(prepared, context), place);
  } catch (error) {
    throw resumable(error, prepared);
  }
}
