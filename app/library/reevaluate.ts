import { dirname } from 'node:path';
import type { RunContext } from '../../evaluation/engine/context';
import { type PreparedEvaluation, prepare } from '../../evaluation/engine/prepare';
import { combinePlans } from '../../evaluation/planning/combine-plans';
import { confirmPlan } from '../../evaluation/planning/confirm';
import type { Plan } from '../../evaluation/planning/plan';
import { retryText } from '../../evaluation/results/retry';
import { headline } from '../../evaluation/results/wording';
import { type Standing, standingOf } from '../../library/status';
import { type LibrarySkill, surveyLibrary } from '../../library/survey';
import { loadCases } from '../../workspace/cases/load';
import { type Conversation, withLead } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { UserError } from '../../workspace/user-error';
import { runAndRecord } from '../evaluation/run-and-record';
import { openRunContext, type RunOptions } from '../evaluation/run-context';
import { resolveSkill } from '../evaluation/stored';
import { missingFor } from '../runners/missing-needs';
import { type ScopeRequest, scopeOf } from './scope';

export type ReevaluateRequest = ScopeRequest & RunOptions;

/** The skills that were stale, as they stand now. */
export interface Reevaluation {
  /** `problem` says why one was not evaluated. */
  skills: (Standing & { name: string; file: string; problem?: string })[];
  plan?: Plan;
}

interface Job {
  skill: LibrarySkill;
  prepared?: PreparedEvaluation;
  problem?: string;
}

/** One skill that cannot be evaluated does not hold up the others. */
function problemOf(error: unknown, { conversation }: RunContext): string {
  if (error instanceof UserError && !conversation.signal.aborted) return error.message;
  throw error;
}

function jobFor(skill: LibrarySkill, context: RunContext): Job {
  try {
    const { skillFile, folder } = resolveSkill(skill.file);
    const cases = loadCases(folder);
    if (cases.length === 0) return { skill, problem: t('It has no cases.', '它没有用例。') };
    return {
      skill,
      prepared: prepare(
        { skillFile, experiment: { kind: 'effect' }, cases, runsPerCase: context.settings.runs },
        context,
      ),
    };
  } catch (error) {
    return { skill, problem: problemOf(error, context) };
  }
}

/** Says why the skill got no verdict, where it got none. */
async function evaluate(
  { name, file }: LibrarySkill,
  prepared: PreparedEvaluation,
  context: RunContext,
): Promise<string | undefined> {
  // An exact copy of it may just have been evaluated.
  if (standingOf(file).status !== 'stale') return undefined;
  if (context.budget.reached())
    return t('The cap on time or money was reached before its turn.', '轮到它之前已达到时间或费用上限。');
  const { conversation } = context;
  const progress: typeof conversation.progress = (step) =>
    conversation.progress({ ...step, message: `${name}: ${step.message}` });
  try {
    const { result } = await runAndRecord(prepared, { ...context, conversation: { ...conversation, progress } });
    const isUnmeasured = result.withheld || result.caveat?.retry;
    return isUnmeasured ? [headline(result), retryText(result)].filter(Boolean).join(' ') : undefined;
  } catch (error) {
    return problemOf(error, context);
  }
}

export async function reevaluateStale(request: ReevaluateRequest, conversation: Conversation): Promise<Reevaluation> {
  const scope = scopeOf(request);
  const stale = surveyLibrary(scope).skills.filter(({ status }) => status === 'stale');
  if (stale.length === 0) return { skills: [] };
  // One runner and one budget serve them all, from their project's settings if they share a project.
  const [project, ...others] = new Set(
    stale.filter(({ place }) => place === 'workspace').map(({ file }) => projectRoot(dirname(file))),
  );
  const folder = project && others.length === 0 ? project : (scope.roots[0] ?? request.folder);
  const context = await openRunContext(request, folder, conversation);
  const jobs = stale.map((skill) => jobFor(skill, context));
  for (const { skill, prepared } of jobs) {
    if (!prepared) continue;
    const { hosts = [], supplied } = prepared.plan;
    prepared.plan.missing = await missingFor(dirname(skill.file), context.shell, hosts, supplied);
  }
  const plan = combinePlans(jobs.flatMap(({ prepared }) => prepared?.plan ?? []));
  if (plan && !request.plan) {
    const names = jobs.flatMap(({ skill, prepared }) => (prepared ? skill.name : [])).join(', ');
    const lead = t(`Stale: ${names}.`, `已过期：${names}。`);
    await confirmPlan(plan, { ...context, conversation: withLead(conversation, lead) }, request.yes);
    for (const job of jobs) if (job.prepared) job.problem = await evaluate(job.skill, job.prepared, context);
  }
  return {
    plan,
    skills: jobs.map(({ skill: { name, file }, problem }) => ({ name, file, ...standingOf(file), problem })),
  };
}
