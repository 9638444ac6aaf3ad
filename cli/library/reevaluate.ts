import { dirname } from 'node:path';
import type { Command } from 'commander';
import { runAndRecord } from '../../app/evaluation/run-and-record';
import { openRunContext, type RunOptions } from '../../app/evaluation/run-context';
import { resolveSkill } from '../../app/evaluation/stored';
import { missingFor } from '../../app/runners/missing-needs';
import type { RunContext } from '../../evaluation/engine/context';
import { type PreparedEvaluation, prepare } from '../../evaluation/engine/prepare';
import { confirmPlan, describePlan } from '../../evaluation/planning/confirm';
import type { Plan } from '../../evaluation/planning/plan';
import { retryText } from '../../evaluation/results/retry';
import { headline } from '../../evaluation/results/wording';
import { sum } from '../../evaluation/statistics/exact-test';
import { type Standing, standingOf } from '../../library/status';
import { type LibrarySkill, surveyLibrary } from '../../library/survey';
import { effectText, statusName } from '../../library/wording';
import { loadCases } from '../../workspace/cases/load';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunOptions } from '../evaluation/options';
import { print, printJson } from '../terminal-text';
import { addScope, type ScopeFlags, scopeOf } from './scope';

interface Flags extends ScopeFlags, RunOptions {
  format: 'text' | 'json';
  plan?: boolean;
  yes?: boolean;
}

/** What `skillgauge reevaluate --format json` prints: the skills that were stale, as they stand now. */
export interface ReevaluateOutput {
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

/** A figure that is unknown for one skill is unknown for all together. */
function together([first, ...others]: Plan[]): Plan | undefined {
  if (!first) return undefined;
  const plans = [first, ...others];
  const total = (part: (plan: Plan) => number | undefined): number | undefined => {
    const figures = plans.flatMap((plan) => part(plan) ?? []);
    return figures.length === plans.length ? sum(figures) : undefined;
  };
  const [durationMs, tokens, costUsd] = (['durationMs', 'tokens', 'costUsd'] as const).map((key) =>
    total(({ estimate }) => estimate?.[key]),
  );
  const basis = plans.some(({ estimate }) => estimate?.basis === 'prices') ? 'prices' : 'earlier-runs';
  return {
    caps: first.caps,
    cases: sum(plans.map(({ cases }) => cases)),
    runs: sum(plans.map(({ runs }) => runs)),
    stopsEarly: plans.some(({ stopsEarly }) => stopsEarly),
    reused: sum(plans.map(({ reused = 0 }) => reused)),
    judgeCalls: sum(plans.map(({ judgeCalls }) => judgeCalls)),
    commands: [...new Set(plans.flatMap(({ commands = [] }) => commands))],
    hosts: [...new Set(plans.flatMap(({ hosts = [] }) => hosts))],
    missing: [...new Set(plans.flatMap(({ missing = [] }) => missing))],
    personalFiles: {
      leftOut: plans.flatMap(({ personalFiles }) => personalFiles?.leftOut ?? []),
      included: plans.flatMap(({ personalFiles }) => personalFiles?.included ?? []),
    },
    notRun: plans.flatMap(({ notRun = [] }) => notRun),
    notGraded: [...new Set(plans.flatMap(({ notGraded = [] }) => notGraded))],
    notRead: [...new Set(plans.flatMap(({ notRead = [] }) => notRead))],
    estimate: (durationMs ?? tokens ?? costUsd) === undefined ? undefined : { basis, durationMs, tokens, costUsd },
  };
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

async function reevaluate(roots: string[], flags: Flags): Promise<ReevaluateOutput> {
  const scope = scopeOf(roots, flags);
  const stale = surveyLibrary(scope).skills.filter(({ status }) => status === 'stale');
  if (stale.length === 0) return { skills: [] };
  // One runner and one budget serve them all: those of their project, where they share one.
  const [project, ...others] = new Set(
    stale.filter(({ place }) => place === 'workspace').map(({ file }) => projectRoot(dirname(file))),
  );
  const folder = project && others.length === 0 ? project : (scope.roots[0] ?? process.cwd());
  const context = await openRunContext(flags, folder, openConversation());
  const jobs = stale.map((skill) => jobFor(skill, context));
  for (const { skill, prepared } of jobs) {
    if (prepared)
      prepared.plan.missing = await missingFor(dirname(skill.file), context.shell, prepared.plan.hosts ?? []);
  }
  const plan = together(jobs.flatMap(({ prepared }) => prepared?.plan ?? []));
  if (plan && !flags.plan) {
    const names = jobs.flatMap(({ skill, prepared }) => (prepared ? skill.name : [])).join(', ');
    const lead = t(`Stale: ${names}.`, `已过期：${names}。`);
    const { conversation } = context;
    const ask: typeof conversation.ask = (question) =>
      conversation.ask({ ...question, detail: `${lead}\n${question.detail}` });
    await confirmPlan(plan, { ...context, conversation: { ...conversation, ask } }, flags.yes);
    for (const job of jobs) if (job.prepared) job.problem = await evaluate(job.skill, job.prepared, context);
  }
  return {
    plan,
    skills: jobs.map(({ skill: { name, file }, problem }) => ({ name, file, ...standingOf(file), problem })),
  };
}

function textOf({ skills, plan }: ReevaluateOutput, flags: Flags): string {
  const lines = skills.map(({ name, status, reason, effect, problem }) => {
    const told = problem ?? [reason, effect && !effect.stale && effectText(effect)].filter(Boolean).join(' ');
    return `${name} (${statusName(status)}): ${told}`;
  });
  return (
    [...lines, ...(plan && flags.plan ? [describePlan(plan)] : [])].join('\n') ||
    t('No skill is stale.', '没有过期的技能。')
  );
}

export function define(command: Command): void {
  addScope(command)
    .option('--plan', 'run nothing, and print what would be run')
    .addOption(formatOption('text', 'json'));
  addRunOptions(command).action(async (roots: string[], flags: Flags) => {
    const output = await reevaluate(roots, flags);
    if (flags.format === 'json') printJson(output);
    else print(textOf(output, flags));
    if (output.skills.some(({ problem }) => problem)) process.exitCode = 2;
    else if (output.skills.some(({ status }) => status === 'harmful')) process.exitCode = 1;
  });
}
