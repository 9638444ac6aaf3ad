import { dirname } from 'node:path';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { sum } from '../../workspace/sum';
import { UserError } from '../../workspace/user-error';
import { analysisCount, MAX_ANALYSES } from '../planning/analyses';
import type { EvaluationDesign, RelatedSkills } from '../planning/design';
import { describeMismatch, isSameQuestion } from '../planning/matching';
import { type Plan, remainingWork } from '../planning/plan';
import { newSetup, relatedSkills, requireGrading } from '../planning/setup';
import { canContinue, type Evaluation, type EvaluationSetup, type Run } from '../records/evaluation';
import { isMeasured, sortRuns } from '../records/slots';
import { summarize } from '../results/summarize';
import { reasonToWithhold } from '../results/withholding';
import { listEvaluations, loadEvaluation } from '../store/store';
import type { RunContext } from './context';
import { planRuns } from './estimate';
import { reusableRuns } from './reuse';

/** An evaluation that is ready to run, with every option resolved. Nothing has been written or paid for. */
export interface PreparedEvaluation {
  design: EvaluationDesign;
  root: string;
  related: RelatedSkills;
  /** It includes the runs that are already there. */
  evaluation: Evaluation;
  plan: Plan;
}

const rootOf = ({ root, skillFile }: EvaluationDesign): string => root ?? projectRoot(dirname(skillFile));

/** Fills the empty slots that stored runs can fill, and plans the rest. */
function withPlan(
  { design, related, evaluation: partial }: Omit<PreparedEvaluation, 'root' | 'plan'>,
  context: RunContext,
): PreparedEvaluation {
  const root = rootOf(design);
  const reused = reusableRuns(root, partial, design);
  const evaluation = { ...partial, runs: sortRuns([...partial.runs, ...reused], partial) };
  const work = { ...remainingWork(evaluation, design.cases), reused: reused.length };
  return { design, root, related, evaluation, plan: planRuns(work, root, context, design.skillFile) };
}

/** How often other stored evaluations have analysed the same question. A regraded one can claim nothing, so it is free. */
export function analysesBefore(
  setup: EvaluationSetup,
  root: string,
  skillFile: string,
): Pick<EvaluationSetup, 'earlierLooks' | 'earlierMisses'> {
  const others = listEvaluations(root, skillFile).filter(({ id, shard }) => id !== setup.id && !shard && !setup.shard);
  const wasAnalysed = ({ state, look }: EvaluationSetup): boolean => state === 'finished' || look > 1;
  const alike = others.filter((other) => wasAnalysed(other) && !other.regraded && isSameQuestion(other, setup));
  const count = sum(alike.map(analysisCount));
  // Once a gain has been found, finding it again is no new chance to be fooled.
  const hasHelped = (): boolean => alike.some(({ id }) => summarize(loadEvaluation(root, id)).verdict === 'helps');
  return {
    earlierLooks: count || undefined,
    earlierMisses: canContinue(setup.kind) && !hasHelped() ? count : undefined,
  };
}

export function prepare(design: EvaluationDesign, context: RunContext): PreparedEvaluation {
  const related = relatedSkills(design.skillFile, context);
  const setup = newSetup(design, context, related);
  requireGrading(setup);
  const earlier = analysesBefore(setup, rootOf(design), design.skillFile);
  return withPlan({ design, related, evaluation: { ...setup, ...earlier, runs: [] } }, context);
}

/** The run as it was before a judge failed on it, or nothing where the agent must run again. */
function reopened(run: Run, { cases }: EvaluationDesign): Run[] {
  if (isMeasured(run) || run.outcome === 'ungraded') return [run];
  const checks = cases.find(({ id }) => id === run.caseId)?.checks ?? [];
  const lacksOnlyJudge = run.gradingError !== undefined && run.grades.length === checks.length;
  return lacksOnlyJudge ? [{ ...run, outcome: 'ungraded', gradingError: undefined }] : [];
}

export function requireExtendable(stored: Evaluation): void {
  const { withheld, verdict } = summarize(stored);
  const refuse = (en: string, zh: string): never => {
    throw new UserError(t(en, zh));
  };
  if (stored.shard) refuse('A shard cannot be extended. Merge the shards first.', '分片不能追加运行。请先合并分片。');
  if (withheld)
    throw new UserError(t('This evaluation has no verdict yet.', '此评估还没有结论。'), {
      code: 'resume',
      id: stored.id,
    });
  if (verdict !== 'inconclusive') {
    refuse(
      `Only an inconclusive evaluation can be extended, and this one is settled: ${verdict}.`,
      `只有尚无定论的评估才能追加运行，而此评估已有结论：${verdict}。`,
    );
  }
  if (analysisCount(stored) >= MAX_ANALYSES) {
    refuse(
      `This evaluation has had its ${MAX_ANALYSES} analyses; more would let chance pass for an effect. Write cases that need the skill, and start anew.`,
      `此评估已用完 ${MAX_ANALYSES} 次分析机会，再追加就可能把偶然当成效果。请编写更依赖该技能的用例后重新评估。`,
    );
  }
}

/** Prepares to finish a stored evaluation, or to add `moreRuns` to each case in each arm for another analysis. */
export function prepareResume(
  design: EvaluationDesign,
  stored: Evaluation,
  context: RunContext,
  moreRuns = 0,
): PreparedEvaluation {
  if (stored.regraded) {
    const message = t(
      `Evaluation ${stored.id} was graded after its runs were seen, so no runs can be added to it.`,
      `评估 ${stored.id} 是在看过运行结果之后评分的，因此不能再追加运行。`,
    );
    throw new UserError(message, { code: 'start-anew' });
  }
  if (moreRuns > 0) requireExtendable(stored);
  const related = relatedSkills(design.skillFile, context);
  const changed = describeMismatch(stored, newSetup(design, context, related));
  if (changed) {
    throw new UserError(
      t(
        `Evaluation ${stored.id} cannot go on, because this has changed since it began: ${changed}. Undo that, or start a new evaluation.`,
        `评估 ${stored.id} 无法继续，因为开始之后这一项变了：${changed}。请撤销更改，或开始新的评估。`,
      ),
      { code: 'start-anew' },
    );
  }
  // What cut an evaluation short, such as a window that closed, may also have failed the runs that were under way.
  const triesErrorsAgain = stored.stoppedBy === 'error' || reasonToWithhold(stored) !== undefined;
  const evaluation: Evaluation = {
    ...stored,
    // Other evaluations may have used up some of the error rate since this one began.
    ...(moreRuns > 0 && analysesBefore(stored, rootOf(design), design.skillFile)),
    runs: triesErrorsAgain ? stored.runs.flatMap((run) => reopened(run, design)) : stored.runs,
    runsPerCase: stored.runsPerCase + moreRuns,
    look: stored.look + Math.sign(moreRuns),
    state: 'running',
    stoppedBy: undefined,
    finishedAt: undefined,
  };
  return withPlan({ design: { ...design, fresh: design.fresh || stored.fresh }, related, evaluation }, context);
}
