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
import { excerpt } from '../workspace/excerpt';
import { skillHash } from '../workspace/fingerprint';
import { lintOptionsFor } from '../workspace/linting/options';
import { t } from '../workspace/locale';
import { loadSettings } from '../workspace/settings/settings';
import { snapshotOf } from '../workspace/snapshot';
import { UserError } from '../workspace/user-error';
import { noEditor } from './advice/question';
import { closeWorktree, dropEmptyBranch, isBranchIntact, newBranchName, openWorktree } from './branch';
import { confirmCost, planOf } from './estimate';
import { changedSnapshot } from './files/changed-snapshot';
import { type Candidate, type StartingPoint, startingPoint } from './files/starting-point';
import { type LoopOutcome, outcomeOf } from './files/working-files';
import { forgetLoop, loopsIn, saveLoop } from './history';
import { addAuthorCandidate, runLoop } from './loop';
import { chooseMetric } from './measures/choose';
import type { Loop } from './record';
import type { SkillInRepository } from './repository';
import type { Metric, Session } from './session';

const LONGEST_LIST = 200;

export interface Request {
  location: SkillInRepository;
  subject: Loop['subject'];
  candidate?: Candidate;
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
  { location, subject, candidate, resume }: Request,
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
    byAuthor: (resume?.candidate ?? candidate) !== undefined,
    seen,
    mayAsk,
    context,
  });
}

function newLoop(request: Request, { leftOut: _, ...start }: StartingPoint, metric: Metric, context: RunContext): Loop {
  const { location, subject, runs } = request;
  const startedAt = new Date().toISOString();
  return {
    ...start,
    version: 2,
    id: newId(startedAt),
    skill: { name: skillName(location.skillFile, start.original), path: location.path },
    subject,
    branch: '',
    content: '',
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
  const question = (loop: Loop): unknown => [
    [loop.subject, loop.rounds, loop.runs],
    [loop.original, loop.uncommitted, loop.candidate, loop.candidateFiles],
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
    lint: (text, files = []) => lint(changedSnapshot(snapshotOf(workFile, text), files), lintOptionsFor(settings)),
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
  const loop = newLoop(request, await startingPoint(location, request.candidate), metric, context);
  const session = sessionOf(request, loop, loops, location.skillFile, { context, metric });
  addAuthorCandidate(session);
  return planOf(session);
}

function leftOutNotice(files: string[]): string {
  const names = excerpt(files.join(', '), LONGEST_LIST);
  return t(
    `Your candidate is set against the last commit, so this leaves out what is not committed: ${names}.`,
    `你的候选版本是与最近一次提交比较的，因此不包含未提交的内容：${names}。`,
  );
}

async function runSession(request: Request, context: RunContext): Promise<Loop> {
  const { location, attended, resume } = request;
  const loops = loopsOf(location);
  for (const killed of loops.filter(({ worktree }) => worktree)) {
    await closeWorktree(location, killed);
    saveLoop(location.root, killed);
  }
  const start: StartingPoint = resume ?? (await startingPoint(location, request.candidate));
  const metric = await metricFor(request, loops, context, attended && !resume);
  const loop = await findOrCreateLoop(request, loops, newLoop(request, start, metric, context), context);
  let isWorthKeeping = loops.includes(loop);
  try {
    const workFile = await openWorktree(location, loop);
    const session = sessionOf(request, loop, loops, workFile, { context, metric });
    loop.content ||= skillHash(workFile);
    if (!isWorthKeeping && start.leftOut?.length) context.conversation.notice(leftOutNotice(start.leftOut));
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

/** Runs one loop on one skill, on a branch of its own. The author's files change only where they ask for an undo. */
export async function improve(request: Request, context: RunContext): Promise<LoopOutcome> {
  const { location, candidate, resume } = request;
  if ((resume?.candidate ?? candidate) === undefined && !context.judge) throw noEditor();
  keepLedgerAside();
  ensureStore(location.root);
  const lock = studyPath(location.root, location.skillFile, 'improvement');
  return outcomeOf(await withLock(lock, () => runSession(request, context)), location.skillFile);
}
