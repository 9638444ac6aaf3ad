import { prepareResume, requireExtendable } from '../../evaluation/engine/prepare';
import type { EvaluationDesign } from '../../evaluation/planning/design';
import { isSame } from '../../evaluation/planning/matching';
import { canContinue, type Evaluation, type EvaluationSetup } from '../../evaluation/records/evaluation';
import { summarize } from '../../evaluation/results/summarize';
import { reasonToWithhold } from '../../evaluation/results/withholding';
import { wasInterpreted } from '../../evaluation/runners/shell/wording';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { loadCases } from '../../workspace/cases/load';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { experimentFor } from './against';
import type { EvaluationRequest, Ready } from './evaluate';
import { LIMITS, type Limit, reopenRunContext } from './run-context';
import { effectEvaluations, type SkillLocation, storedEvaluation, withoutMergedShards } from './stored';

export const isOpen = (evaluation: Evaluation): boolean =>
  evaluation.state !== 'finished' || reasonToWithhold(evaluation) !== undefined;

/** The evaluation that a request to resume or extend means. */
export function findResumable(place: SkillLocation, { id, resume, shard, against }: EvaluationRequest): Evaluation {
  const fits = (setup: EvaluationSetup): boolean =>
    resume ? !shard || isSame(setup.shard, shard) : !setup.shard && (setup.state === 'finished' || setup.look > 1);
  const changes = (): EvaluationSetup[] =>
    listEvaluations(place.root, place.skillFile).filter(({ kind, label }) => kind === 'change' && label === against);
  const setups = (against ? changes : shard ? effectEvaluations : withoutMergedShards)(place).filter(fits);
  const [newest] = id ? [storedEvaluation(place, id)] : setups;
  if (!newest || !canContinue(newest.kind)) {
    const message = t(
      `There is no stored evaluation of this skill to ${resume ? 'resume' : 'extend'}.`,
      `该技能没有可${resume ? '继续' : '追加'}的评估。`,
    );
    throw new UserError(message, { code: 'start-anew' });
  }
  const evaluation = loadEvaluation(place.root, newest.id);
  const interrupted = resume && !id && !isOpen(evaluation) && setups.find(({ state }) => state !== 'finished');
  // One that was cut short before the skill was edited has been overtaken.
  return interrupted && interrupted.skill.hash === newest.skill.hash
    ? loadEvaluation(place.root, interrupted.id)
    : evaluation;
}

/** All of an evaluation's runs are made and read alike, so it keeps its own limits where a request asks for others. */
function noteKeptLimits(stored: EvaluationSetup, request: EvaluationRequest, conversation: Conversation): void {
  const limits: [Limit, number | undefined][] = [
    ['runs', request.more || stored.look > 1 ? undefined : stored.runsPerCase],
    ['timeout', stored.timeoutMs / 1000],
    ['maxTurns', stored.maxTurns],
    ['panel', stored.panelSize],
    ['margin', stored.margin],
  ];
  for (const [limit, kept] of limits) {
    if (kept === undefined || (request[limit] ?? kept) === kept) continue;
    conversation.notice(
      t(
        `It began with ${LIMITS[limit]} at ${kept}, and keeps that. To change it, start a new evaluation.`,
        `该评估开始时 ${LIMITS[limit]} 为 ${kept}，将沿用此值。如需更改，请开始新的评估。`,
      ),
    );
  }
}

/** Prepares the runs that finish or extend a stored evaluation, on the runner that it began with. */
export async function prepareResumed(
  place: SkillLocation,
  stored: Evaluation,
  request: EvaluationRequest,
  conversation: Conversation,
): Promise<Ready> {
  if (stored.runner.name === 'harbor') {
    throw new UserError(
      t(
        'Harbor made the runs of this evaluation. Run another job there, and merge the jobs.',
        '此评估的运行由 Harbor 完成。请在那里再运行一个作业，然后合并这些作业。',
      ),
    );
  }
  if (request.more) requireExtendable(stored);
  noteKeptLimits(stored, request, conversation);
  const design: EvaluationDesign = {
    skillFile: place.skillFile,
    experiment: await experimentFor(place.skillFile, stored.against?.commit),
    cases: loadCases(place.folder).filter((each) => stored.cases.some(({ id }) => id === each.id)),
    runsPerCase: stored.runsPerCase,
    fresh: request.fresh,
  };
  // An evaluation goes on in the shell that it began in.
  const sandbox = wasInterpreted(stored.runner) && { sandbox: 'interpreted' as const };
  const context = await reopenRunContext({ ...sandbox, ...request }, stored, place.folder, conversation);
  const moreRuns = request.more ? (request.runs ?? summarize(stored).more?.runsPerCase ?? stored.runsPerCase) : 0;
  return { context, prepared: prepareResume(design, stored, context, moreRuns) };
}
