import { dirname } from 'node:path';
import type { RunContext } from '../evaluation/planning/design';
import type { Plan } from '../evaluation/planning/plan';
import { isSame } from '../evaluation/planning/reuse';
import { skillName } from '../evaluation/planning/subject';
import { totalUsage } from '../evaluation/runners/usage';
import { withLock } from '../evaluation/store/lock';
import { newId, runsFolder, studyPath } from '../evaluation/store/store';
import { keepLedgerAside } from '../library/ledger/file';
import { lint } from '../rubric/lint';
import { skillHash } from '../workspace/fingerprint';
import { lintOptionsFor } from '../workspace/lint-options';
import { t } from '../workspace/locale';
import { loadSettings } from '../workspace/settings/settings';
import { readSkillText, snapshotOf } from '../workspace/snapshot';
import { UserError } from '../workspace/user-error';
import { noEditor } from './advice/question';
import { closeWorktree, dropEmptyBranch, isBranchIntact, newBranchName, openWorktree } from './branch';
import { agreeToCost, planOf } from './estimate';
import { textKey } from './gate/objections';
import { forgetLoop, loopsIn, saveLoop } from './history';
import { playLoop, takeCandidate } from './loop';
import { chooseMetric } from './measures/choose';
import type { Loop } from './record';
import { leftOutOf, type SkillInRepository, startingPoint } from './repository';
import type { Metric, Session } from './session';

export interface Request {
  place: SkillInRepository;
  subject: Loop['subject'];
  /** The author's own text. */
  candidate?: string;
  /** Go on with this loop or refuse. Without it, the last one goes on if it is unfinished and asks the same. */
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
  { place, subject, candidate }: Request,
  loops: Loop[],
  context: RunContext,
  mayAsk: boolean,
): Promise<Metric> {
  const seen = new Set(
    loops.flatMap((loop) => (loop.subject === subject && loop.attempts.length > 0 ? loop.split.seen : [])),
  );
  return chooseMetric({
    skillFile: place.skillFile,
    subject,
    byAuthor: candidate !== undefined,
    seen,
    mayAsk,
    context,
  });
}

async function newLoop(request: Request, metric: Metric, context: RunContext): Promise<Loop> {
  const { place, subject, candidate, runs } = request;
  const { base, original } = await startingPoint(place);
  const startedAt = new Date().toISOString();
  return {
    version: 1,
    id: newId(startedAt),
    skill: { name: skillName(place.skillFile, original), path: place.path },
    subject,
    candidate,
    isWorkingText: candidate !== undefined && textKey(candidate) === textKey(readSkillText(place.skillFile)),
    branch: '',
    base,
    content: '',
    original,
    split: metric.split,
    runner: context.runner.identity,
    judge: context.judge?.identity,
    runnerFlags: context.runnerFlags,
    rounds: request.rounds ?? loadSettings(dirname(place.skillFile)).improvement.rounds,
    runs,
    effects: {},
    architecture: {},
    attempts: [],
    usage: {},
    startedAt,
  };
}

/** What keeps the runs of a stored loop from counting beside new ones. */
async function obstacleTo(stored: Loop, wanted: Loop, place: SkillInRepository): Promise<string | undefined> {
  if (stored.split.setup !== wanted.split.setup) return t('its cases have changed', '用例已改变');
  if (!isSame([stored.runner, stored.judge], [wanted.runner, wanted.judge])) {
    return t('its runner or its judge has changed', '运行器或评审已改变');
  }
  const isIntact = await isBranchIntact(place, stored);
  return isIntact ? undefined : t(`${stored.branch} has been changed`, `${stored.branch} 已被改动`);
}

async function loopToPlay(request: Request, loops: Loop[], wanted: Loop, context: RunContext): Promise<Loop> {
  const { place, resume, fresh } = request;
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
    const obstacle = await obstacleTo(stored, wanted, place);
    const message = obstacle
      ? t(`The interrupted loop cannot go on: ${obstacle}.`, `中断的改进无法继续：${obstacle}。`)
      : t(`Going on with the interrupted loop on ${stored.branch}.`, `继续 ${stored.branch} 上中断的改进。`);
    if (obstacle && resume) throw new UserError(message);
    context.conversation.notice(message);
    if (!obstacle) return stored;
  }
  return { ...wanted, branch: await newBranchName(place, wanted.skill.name, loops.at(-1)) };
}

function sessionOf(
  request: Request,
  loop: Loop,
  loops: Loop[],
  workFile: string,
  parts: Pick<Session, 'context' | 'metric'>,
): Session {
  const { place, attended, fresh = false } = request;
  const settings = loadSettings(dirname(place.skillFile));
  const [usedBefore, spentBefore] = [loop.usage, parts.context.budget.spent];
  return {
    ...parts,
    loop,
    earlier: loops.filter((other) => other !== loop),
    place,
    workFile,
    settings: settings.improvement,
    attended,
    fresh,
    lint: (text) => lint(snapshotOf(workFile, text), lintOptionsFor(settings)),
    save() {
      // A library's loops share one budget.
      const others = Object.fromEntries(Object.entries(spentBefore).map(([key, value]) => [key, -value]));
      loop.usage = totalUsage([usedBefore, parts.context.budget.spent, others]);
      saveLoop(place.root, loop);
    },
  };
}

/** What a new loop could cost at most. It makes no branch and stores nothing. */
export async function planImprovement(request: Request, context: RunContext): Promise<Plan> {
  const { place } = request;
  const loops = loopsOf(place);
  const metric = await metricFor(request, loops, context, false);
  const session = sessionOf(request, await newLoop(request, metric, context), loops, place.skillFile, {
    context,
    metric,
  });
  takeCandidate(session);
  return planOf(session);
}

async function sit(request: Request, context: RunContext): Promise<Loop> {
  const { place, attended, resume } = request;
  const loops = loopsOf(place);
  for (const killed of loops.filter(({ worktree }) => worktree)) {
    await closeWorktree(place, killed);
    saveLoop(place.root, killed);
  }
  await startingPoint(place);
  const metric = await metricFor(request, loops, context, attended && !resume);
  const loop = await loopToPlay(request, loops, await newLoop(request, metric, context), context);
  let isWorthKeeping = loops.includes(loop);
  try {
    const workFile = await openWorktree(place, loop);
    const session = sessionOf(request, loop, loops, workFile, { context, metric });
    loop.content ||= skillHash(workFile);
    const leftOut = isWorthKeeping ? undefined : await leftOutOf(place, workFile, loop);
    if (leftOut) context.conversation.notice(leftOut);
    takeCandidate(session);
    await agreeToCost(session);
    isWorthKeeping = true;
    await playLoop(session).finally(session.save);
    return loop;
  } finally {
    await closeWorktree(place, loop);
    if (isWorthKeeping) saveLoop(place.root, loop);
    else await dropEmptyBranch(place, loop).finally(() => forgetLoop(place.root, loop));
  }
}

/** One loop on one skill, on a branch of its own. It writes nothing that `git status` would show. */
export function improve(request: Request, context: RunContext): Promise<Loop> {
  const { place, candidate } = request;
  if (candidate === undefined && !context.judge) throw noEditor();
  keepLedgerAside();
  runsFolder(place.root);
  return withLock(studyPath(place.root, place.skillFile, 'improvement'), () => sit(request, context));
}
