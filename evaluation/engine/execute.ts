import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { gradeByChecks, passesEmptyAnswer } from '../grading/grade-run';
import { ModelGrader } from '../grading/model-grader';
import { excusableNeeds } from '../needs/excusable';
import type { Need } from '../needs/need';
import { unmeasuredIfNoTools } from '../needs/no-tools';
import { unmeasuredIfUnmet } from '../needs/unmet';
import { caseUnder } from '../planning/abilities';
import { requireWithinCap } from '../planning/confirm';
import { armVersions } from '../planning/design';
import { versionRecord } from '../planning/skill';
import type { CaseRecord, Evaluation, Run } from '../records/evaluation';
import { partnerOf, type Slot } from '../records/slots';
import { requireNoInstalledCopy } from '../runners/hidden-copies';
import { ArmTurns } from '../running/arm-turns';
import { forbiddenPaths, runCase } from '../running/run-case';
import { type StagedSkills, withStagedSkills } from '../running/staging';
import { withLock } from '../store/lock';
import { OpenEvaluation } from '../store/open-evaluation';
import { ensureStore, evaluationFolder, keptFilesOf, storePath } from '../store/store';
import { completeRuns, type RunSteps } from './complete-runs';
import type { RunContext } from './context';
import type { PreparedEvaluation } from './prepare';

/** Notes which cases pass an empty answer. This also finds a check whose program is missing, before any run is paid for. */
async function tryEmptyAnswers({ evaluation, design }: PreparedEvaluation, signal: AbortSignal): Promise<Evaluation> {
  const tried = structuredClone(evaluation);
  for (const record of tried.cases) {
    const each = design.cases.find(({ id }) => id === record.id);
    if (!each?.checks.length || record.grading === 'none' || record.passesEmpty !== undefined) continue;
    const passes = await passesEmptyAnswer(caseUnder(each, tried.runner, true), { timeoutMs: tried.timeoutMs, signal });
    record.passesEmpty = passes && record.grading === 'checks';
  }
  return tried;
}

/** Binds the running and grading stages to one evaluation, giving each only what it needs. */
function stepsFor(
  { design, root, related, evaluation }: PreparedEvaluation,
  { runner, judge, shell, settings, budget }: RunContext,
  staged: StagedSkills,
  turns: ArmTurns | undefined,
): RunSteps {
  const { skill, timeoutMs, maxTurns, panelSize } = evaluation;
  const keptFiles = keptFilesOf(root);
  const executor = { runner, user: judge, keptFiles, retries: settings.retries, budget };
  const grader = judge && new ModelGrader(judge, panelSize, budget, keptFiles);
  const history = design.experiment.kind === 'change' ? [design.experiment.history] : [];
  const authorPaths = [...forbiddenPaths(design.skillFile, storePath(root), design.cases), ...history];
  const copies = { ...related, history };
  const shared = { skillName: skill.name, usedSkills: staged.used, copies, timeoutMs, maxTurns };
  const caseOf = ({ caseId }: Slot): { each: Case; grading: CaseRecord['grading'] } => {
    const each = design.cases.find(({ id }) => id === caseId);
    const record = evaluation.cases.find(({ id }) => id === caseId);
    if (!each || !record) throw new Error(`Case ${caseId} is not in this evaluation.`);
    return { each: caseUnder(each, runner.identity, judge !== undefined), grading: record.grading };
  };
  // Reading the skill's scripts is slow, so it waits until a failed run has tool calls to explain.
  let needs: Need[] | undefined;
  const findNeeds = (): Need[] => {
    needs ??= excusableNeeds(design, related);
    return needs;
  };
  const excuse = (run: Run): Run =>
    unmeasuredIfUnmet(unmeasuredIfNoTools(run, runner.identity, design.skillFile), findNeeds, shell, caseOf(run).each);
  return {
    async run(slot, signal) {
      const { each, grading } = caseOf(slot);
      const forbidden = authorPaths.concat(staged[partnerOf(slot).arm] ?? []);
      const conditions = { ...shared, skillFolder: staged[slot.arm], forbidden, signal };
      const start = (): Promise<Run> =>
        runCase(each, slot, conditions, executor, (run, raw) =>
          gradeByChecks(run, each, grading, { ...raw, timeoutMs, signal }),
        );
      return excuse(await (turns ? turns.during(slot.arm, start) : start()));
    },
    async judge(run, partner, signal) {
      const { each, grading } = caseOf(run);
      if (!grader) return [];
      if (grading === 'judge' && run.outcome === 'ungraded')
        return [excuse(await grader.gradeAssertions(each, run, signal))];
      if (grading !== 'panel' || !partner) return [];
      const pair = run.arm === 'with' ? { with: run, without: partner } : { with: partner, without: run };
      return (await grader.gradePair(each, pair, signal)).map(excuse);
    },
  };
}

/**
 * Makes a prepared evaluation's runs. At a cap it returns the evaluation as `stopped`; at a cancellation or a fatal
 * error it rejects. Either way every finished run is saved.
 */
export async function execute(prepared: PreparedEvaluation, context: RunContext): Promise<Evaluation> {
  const { design, root, related, evaluation, plan } = prepared;
  const { runner, settings, budget, conversation } = context;
  const versions = armVersions(design);
  requireWithinCap(plan);
  if (versionRecord(versions.with).hash !== evaluation.skill.hash) {
    throw new UserError(
      t('The skill has changed since the runs were planned. Start again.', '计划运行之后技能已更改，请重新开始。'),
    );
  }
  const { seesCopies } = runner;
  if (seesCopies && ['effect', 'change'].includes(evaluation.kind)) requireNoInstalledCopy(related.installedCopies);
  ensureStore(root);
  return withLock(evaluationFolder(root, evaluation.id), () =>
    withStagedSkills(versions, related.used, async (staged) => {
      const open = new OpenEvaluation(root, await tryEmptyAnswers(prepared, conversation.signal));
      const steps = stepsFor(prepared, context, staged, seesCopies ? new ArmTurns(staged) : undefined);
      return completeRuns(open, steps, { concurrency: settings.concurrency, budget, conversation, plan });
    }),
  );
}
