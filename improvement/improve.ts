import { dirname } from 'node:path';
import type { RunContext } from '../evaluation/engine/context';
import { isSame } from '../evaluation/planning/matching';
import type { Plan } from '../evaluation/planning/plan';
import { skillName } from '../evaluation/planning/skill';
import { newId } from '../evaluation/records/evaluation';
import { totalUsage } from '../evaluation/runners/usage';
import { withLock } from '../evaluation/store/lock';
import { ensureStore, studyPath } from '../evaluation/store/store';
import { keepLedgerAside } from '../library/ledger/file';
import { lint } from '../rubric/lint';
import { skillHash } from '../workspace/fingerprint';
import { lintOptionsFor } from '../workspace/linting/options';
import { t } from '../workspace/locale';
import { loadSettings } from '../workspace/settings/settings';
import { readSkillText, snapshotOf } from '../workspace/snapshot';
import { UserError } from '../workspace/user-error';
import { noEditor } from './advice/question';
import { closeWorktree, dropEmptyBranch, isBranchIntact, newBranchName, openWorktree } from './branch';
import { confirmCost, planOf } from './estimate';
import { textKey } from './gate/objections';
import { forgetLoop, loopsIn, saveLoop } from './history';
import { addAuthorCandidate, runLoop } from './loop';
import { chooseMetric } from './measures/choose';
import type { Loop } from './record';
import { type SkillInRepository, startingPoint, uncommittedWarning } from './repository';
import type { Metric, Session } from './session';

export interface Request {
  location: SkillInRepository;
  subject: Loop['subject'];
  /** The author's own text. */
  candidate?: string;
  /** The loop to resume. If absent, the last unfinished loop with the same request is resumed. */
  resume?: Loop;
  rounds?: number;
  runs?: number;
  attended: boolean;
  fresh?: boolean;
}

export function loopsOf({ root, path }: SkillInRepository): Loop[] {
  return loopsIn(root).filter(({ skill }) => skill.path === path);
}

function metricFor(
  { location, subject, candidate }: Request,
  loops: Loop[],
  context: RunContext,
  mayAsk: boolean,
): Promise<Metric> {
  const seen = new Set(
    loops.flatMap((loop) => (loop.subject === subject && loop.attempts.length > 0 ? loop.split.seen : [])),
  );
  return chooseMetric({
    skillFile: location.skillFile,
    subject,
    byAuthor: candidate !== undefined,
    seen,
    mayAsk,
    context,
  });
}

async function newLoop(request: Request, metric: Metric, context: RunContext): Promise<Loop> {
  const { location, subject, candidate, runs } = request;
  const { base, original } = await startingPoint(location);
  const startedAt = new Date().toISOString();
  return {
    version: 1,
    id: newId(startedAt),
    skill: { name: skillName(location.skillFile, original), path: location.path },
    subject,
    candidate,
    isWorkingText: candidate !== undefined && textKey(candidate) === textKey(readSkillText(location.skillFile)),
    branch: '',
    base,
    content: '',
    original,
    split: metric.split,
    runner: context.runner.identity,
    judge: context.judge?.identity,
    runnerFlags: context.runnerFlags,
    rounds: request.rounds ?? loadSettings(dirname(location.skillFile)).improvement.rounds,
    runs,
    effects: {},
    architecture: {},
    attempts: [],
    usage: {},
    startedAt,
  };
}

/** Says why a stored loop's runs cannot be combined with new ones, if they cannot. */
async function whyNotResumable(stored: Loop, wanted: Loop, location: SkillInRepository): Promise<string | undefined> {
  if (stored.split.setup !== wanted.split.setup) return t('its cases have changed', '用例已改变');
  if (!isSame([stored.runner, stored.judge], [wanted.runner, wanted.judge])) {
    return t('its runner or its judge has changed', '运行器或评审已改变');
  }
  const isIntact = await isBranchIntact(location, stored);
  return isIntact ? undefined : t(`${stored.branch} has been changed`, `${stored.branch} 已被改动`);
}

async function findOrCreateLoop(request: Request, loops: Loop[], wanted: Loop, context: RunContext): Promise<Loop> {
  const { location, resume, fresh } = request;
  const question = ({ subject, candidate, original, rounds, runs }: Loop): unknown => [
    subject,
    candidate,
    original,
    rounds,
    runs,
  ];
  const stored = resume
    ? loops.find(({ id }) => id === resume.id)
    : loops.findLast((loop) => !fresh && isSame(question(loop), question(wanted)));
  if (stored && !stored.finishedAt) {
    const obstacle = await whyNotResumable(stored, wanted, location);
    const message = obstacle
      ? t(`The interrupted loop cannot go on: ${obstacle}.`, `中断的改进无法继续：${obstacle}。`)
      : t(`Going on with the interrupted loop on ${stored.branch}.`, `继续 ${stored.branch} 上中断的改进。`);
    if (obstacle && resume) throw new UserError(message);
    context.conversation.notice(message);
    if (!obstacle) return stored;
  }
  return { ...wanted, branch: await newBranchName(location, wanted.skill.name, loops.at(-1)) };
}

function sessionOf(
  request: Request,
  loop: Loop,
  loops: Loop[],
  workFile: string,
  parts: Pick<Session, 'context' | 'metric'>,
): Session {
  const { location, attended, fresh = false } = request;
  const settings = loadSettings(dirname(location.skillFile));
  const [usedBefore, spentBefore] = [loop.usage, parts.context.budget.spent];
  return {
    ...parts,
    loop,
    earlier: loops.filter((other) => other !== loop),
    location,
    workFile,
    settings: settings.improvement,
    attended,
    fresh,
    lint: (text) => lint(snapshotOf(workFile, text), lintOptionsFor(settings)),
    save() {
      // A library's loops share one budget, so subtract what the earlier loops spent.
      const others = Object.fromEntries(Object.entries(spentBefore).map(([key, value]) => [key, -value]));
      loop.usage = totalUsage([usedBefore, parts.context.budget.spent, others]);
      saveLoop(location.root, loop);
    },
  };
}

/** What a new loop could cost at most. It makes no branch and stores nothing. */
export async function planImprovement(request: Request, context: RunContext): Promise<Plan> {
  const { location } = request;
  const loops = loopsOf(location);
  const metric = await metricFor(request, loops, context, false);
  const session = sessionOf(request, await newLoop(request, metric, context), loops, location.skillFile, {
    context,
    metric,
  });
  addAuthorCandidate(session);
  return planOf(session);
}

async function runSession(request: Request, context: RunContext): Promise<Loop> {
  const { location, attended, resume } = request;
  const loops = loopsOf(location);
  for (const killed of loops.filter(({ worktree }) => worktree)) {
    await closeWorktree(location, killed);
    saveLoop(location.root, killed);
  }
  await startingPoint(location);
  const metric = await metricFor(request, loops, context, attended && !resume);
  const loop = await findOrCreateLoop(request, loops, await newLoop(request, metric, context), context);
  let isWorthKeeping = loops.includes(loop);
  try {
    const workFile = await openWorktree(location, loop);
    const session = sessionOf(request, loop, loops, workFile, { context, metric });
    loop.content ||= skillHash(workFile);
    const leftOut = isWorthKeeping ? undefined : await uncommittedWarning(location, workFile, loop);
    if (leftOut) context.conversation.notice(leftOut);
    addAuthorCandidate(session);
    await confirmCost(session);
    isWorthKeeping = true;
    await runLoop(session).finally(session.save);
    return loop;
  } finally {
    await closeWorktree(location, loop);
    if (isWorthKeeping) saveLoop(location.root, loop);
    else await dropEmptyBranch(location, loop).finally(() => forgetLoop(location.root, loop));
  }
}

/** Runs one loop on one skill, on a branch of its own. It writes nothing that `git status` would show. */
export function improve(request: Request, context: RunContext): Promise<Loop> {
  const { location, candidate } = request;
  if (candidate === undefined && !context.judge) throw noEditor();
  keepLedgerAside();
  ensureStore(location.root);
  return withLock(studyPath(location.root, location.skillFile, 'improvement'), () => runSession(request, context));
}
