import { dirname } from 'node:path';
import { planRuns } from '../evaluation/engine/estimate';
import { confirmPlan } from '../evaluation/planning/confirm';
import type { Plan } from '../evaluation/planning/plan';
import { exactTest } from '../evaluation/statistics/exact-test';
import { scriptPaths } from '../rubric/model/shipped-scripts';
import { plural } from '../rubric/plural';
import { type Conversation, withLead } from '../workspace/conversation';
import { t } from '../workspace/locale';
import { filesAround } from '../workspace/snapshot';
import { sum } from '../workspace/sum';
import { levelsSpent, runsAt } from './attempts';
import { leastRuns, nextLevel } from './gate/error-rate';
import { type Attempt, keptAttempts } from './record';
import type { Cost, Session } from './session';
import { splitText } from './wording';

/** A rejected candidate goes back to the editing model, which gets this many tries in a round. */
export const EDITOR_TRIES = 3;

function total(costs: Cost[]): Cost {
  return { runs: sum(costs.map(({ runs }) => runs)), judgeCalls: sum(costs.map(({ judgeCalls }) => judgeCalls)) };
}

export function attemptCost({ metric: { costs }, context }: Session, { trial }: Attempt): Cost {
  return total(
    trial && !trial.evidence ? [costs.compare(context, trial.runsPerCase, 'held-out'), costs.panel(context)] : [],
  );
}

/** An author's candidate that was tested on every case needs no separate regression run. */
export function needsRegression({ loop, metric }: Session): boolean {
  return loop.candidate === undefined || metric.size('held-out') < metric.size('all');
}

function roundCosts(session: Session): Cost[] {
  const { loop, context, metric } = session;
  const { costs } = metric;
  if (loop.candidate !== undefined) return [];
  const levels = levelsSpent(session);
  const last = loop.attempts.at(-1);
  const begun = last?.objection ? last.round - 1 : (last?.round ?? 0);
  const rounds = Array.from({ length: loop.stoppedBy ? 0 : loop.rounds - begun }, () => {
    const level = nextLevel(levels, loop.rounds);
    levels.push(level);
    const advice = { runs: 0, judgeCalls: 1 + EDITOR_TRIES };
    const trial = costs.compare(context, runsAt(session, level), 'held-out');
    return total([costs.practise(context), advice, trial, costs.panel(context), costs.measure(context, false)]);
  });
  const isPending = last && (!last.decision || (last.decision === 'kept' && !last.after.effect));
  return [...(!loop.before || isPending ? [costs.measure(context, !loop.before)] : []), ...rounds];
}

/** The upper bound of the remaining cost, which assumes that every round is run and kept. */
export function planOf(session: Session): Plan {
  const { loop, context, metric, location, workFile } = session;
  const open = loop.attempts.filter(({ decision, objection }) => !decision && !objection);
  const costs = [...roundCosts(session), ...open.map((attempt) => attemptCost(session, attempt))];
  const mayKeep = costs.length > 0 || keptAttempts(loop).length > 0;
  if (mayKeep && needsRegression(session)) costs.push(metric.costs.compare(context, leastRuns(context), 'all'));
  return planRuns(
    { cases: metric.size('all'), commands: metric.commands, hosts: metric.hosts, ...total(costs) },
    location.root,
    context,
    workFile,
  );
}

/** Returns the author's number of runs if it is too low for any result to be significant. */
function tooFewRuns(session: Session): number | undefined {
  const { runs, attempts, rounds } = session.loop;
  if (!runs) return undefined;
  const level = attempts.at(-1)?.trial?.level ?? nextLevel(levelsSpent(session), rounds);
  const clearest = { with: { passed: runs, failed: 0 }, without: { passed: 0, failed: runs } };
  return exactTest(Array(session.metric.size('held-out')).fill(clearest)).helps > level ? runs : undefined;
}

export async function confirmCost(session: Session): Promise<void> {
  const { loop, context, attended } = session;
  const [plan, runs] = [planOf(session), tooFewRuns(session)];
  if (runs && plan.runs > 0) {
    context.conversation.notice(
      t(
        `With ${plural(runs, 'run')} of each case, not even the clearest gain could be verified. Leave the number unset, and enough are chosen.`,
        `每个用例只运行 ${runs} 次，再明显的提升也无法得到验证。不指定次数，即会自动选择足够的次数。`,
      ),
    );
  }
  const { conversation } = context;
  const most = t(
    `The figures are the most that up to ${plural(loop.rounds, 'round')} can take, with the baseline and the regression run.`,
    `以下数字是最多 ${loop.rounds} 轮（含基线和回归运行）的上限。`,
  );
  const mayEditScripts = loop.subject === 'skill' && scriptPaths(filesAround(dirname(session.workFile))).length > 0;
  const scripts = t(
    "The editor may change the skill's scripts, which the agent then runs with the rights below.",
    '编辑模型可能修改技能的脚本，智能体随后会以下述权限运行它们。',
  );
  const ofModel = loop.candidate === undefined ? [most, ...(mayEditScripts ? [scripts] : [])] : [];
  const scope = [splitText(loop), ...ofModel].join(' ');
  const explained: Conversation = {
    ...withLead(conversation, scope),
    progress: ({ message }) => conversation.progress({ message: `${scope}\n${message}` }),
  };
  await confirmPlan(plan, { ...context, conversation: explained }, !attended);
}
