import type { Case } from '../../workspace/cases/case';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import { UserError } from '../../workspace/user-error';
import { withOutcome } from '../grading/grade-run';
import { newSetup } from '../planning/setup';
import { skillName } from '../planning/skill';
import { ARMS, type Evaluation, type EvaluationSetup, newId } from '../records/evaluation';
import { slotsOf, sortRuns } from '../records/slots';
import { runnerName } from '../records/wording';
import type { RunnerIdentity } from '../runners/runner';
import { foreignCases, type TrialGroup, UNKNOWN_CONTENT } from './foreign-jobs';
import { isTaskOf, taskName } from './task-name';
import { runOf, type Trial } from './trial';

type Trials = [Trial, ...Trial[]];

const identify = ({ id, trial_name }: Trial): string => id ?? trial_name;

function requireEachOnce(trials: Trial[]): void {
  const sources = new Map<string, string>();
  for (const trial of trials) {
    const earlier = sources.get(identify(trial));
    if (earlier) {
      const both = `${earlier}, ${trial.source}`;
      throw new UserError(
        t(`Trial ${trial.trial_name} is repeated: ${both}.`, `试验 ${trial.trial_name} 重复：${both}。`),
      );
    }
    sources.set(identify(trial), trial.source);
  }
}

function runnerOf(trials: Trials): RunnerIdentity {
  const identityOf = ({ agent_info: { name, version, model_info } }: Trial): RunnerIdentity => ({
    name: 'harbor',
    model: model_info?.name,
    detail: [name, version].filter(Boolean).join(' '),
  });
  // A trial that failed before its agent was installed does not know the version.
  const [first = trials[0], ...others] = trials.filter(({ exception_info }) => !exception_info);
  const names = [...new Set([first, ...others].map((trial) => runnerName(identityOf(trial))))];
  if (names.length === 1) return identityOf(first);
  throw new UserError(
    t(
      `A verdict is about one agent and model, and these trials have several: ${names.join('; ')}. Merge each one's job alone.`,
      `一个结论只针对一种智能体和模型，而这些试验包含多种：${names.join('；')}。请分别合并各自的作业。`,
    ),
  );
}

interface TestedSkill {
  skillFile: string;
  /** Asked for only where the tasks were exported from them. */
  loadCases(): Case[];
  settings: EvaluationSettings;
}

interface Grouped {
  setup: EvaluationSetup;
  groups: TrialGroup[];
}

function setupOf(
  trials: Trials,
  { skillFile, settings }: TestedSkill,
  cases: Case[],
  isolation: string,
): EvaluationSetup {
  const design = { skillFile, experiment: { kind: 'effect' as const }, cases, runsPerCase: 1 };
  return newSetup(design, { runner: { identity: runnerOf(trials), isolation: [isolation] }, settings });
}

function groupExported(trials: Trials, tested: TestedSkill): Grouped {
  const isolation = t(
    'Harbor ran each trial in an environment of its own. The skill was in the with-skill tasks alone, and the checks were copied in after the agent had finished.',
    'Harbor 为每次试验使用独立的环境。只有“使用技能”组的任务包含该技能，检查在智能体结束后才复制进去。',
  );
  const setup = setupOf(trials, tested, tested.loadCases(), isolation);
  const tasks = new Map(
    setup.cases.flatMap((each) =>
      ARMS.map((arm): [string, TrialGroup] => [taskName(setup.skill, each, arm), { caseId: each.id, arm, trials: [] }]),
    ),
  );
  for (const trial of trials) {
    const task = tasks.get(trial.task_name);
    if (!task) {
      throw new UserError(
        t(
          `The skill or its cases have changed since ${trial.task_name} was exported. Check out the version that was exported, and merge again.`,
          `导出 ${trial.task_name} 之后，技能或用例已更改。请检出导出时的版本后再合并。`,
        ),
      );
    }
    task.trials.push(trial);
  }
  return { setup, groups: [...tasks.values()] };
}

function groupForeign(trials: Trials, tested: TestedSkill): Grouped {
  const isolation = t(
    'Harbor ran tasks that were not exported from this skill. It is not known which version of the skill they had, so the result gives it no status.',
    'Harbor 运行的任务不是从该技能导出的。无法确定它们使用的是哪个版本，因此该结果不影响技能的状态。',
  );
  const { cases, groups } = foreignCases(trials, skillName(tested.skillFile));
  const setup = setupOf(trials, tested, [], isolation);
  const skill = { ...setup.skill, hash: UNKNOWN_CONTENT };
  return { setup: { ...setup, skill, cases, casesHash: hashOf(cases.map(({ hash }) => hash).sort()) }, groups };
}

/** Harbor's trials as an evaluation. Its id depends on them alone, so merging again adds none. */
export function evaluationOfTrials(all: Trial[], tested: TestedSkill): Evaluation {
  const name = skillName(tested.skillFile);
  const exported = all.filter(({ task_name }) => isTaskOf(name, task_name));
  const [first, ...rest] = (exported.length > 0 ? exported : all).toSorted((a, b) =>
    `${a.started_at}${a.trial_name}`.localeCompare(`${b.started_at}${b.trial_name}`),
  );
  if (!first) throw new UserError(t('These jobs have no trials.', '这些作业中没有试验。'));
  const trials: Trials = [first, ...rest];
  requireEachOnce(trials);
  const { setup, groups } = (exported.length > 0 ? groupExported : groupForeign)(trials, tested);
  const runsPerCase = Math.max(...groups.map((task) => task.trials.length));
  const exception_info = {
    exception_type: t('Missing', '缺失'),
    exception_message: t('The jobs have no result for this trial.', '作业中没有该试验的结果。'),
  };
  const absent: Trial = {
    ...first,
    source: '',
    agent_result: undefined,
    agent_execution: undefined,
    finished_at: undefined,
    config: undefined,
    exception_info,
  };
  const runs = slotsOf({ ...setup, runsPerCase }).map((slot) => {
    const task = groups.find(({ caseId, arm }) => caseId === slot.caseId && arm === slot.arm);
    return withOutcome(runOf(task?.trials[slot.number - 1] ?? absent, slot, name), 'checks');
  });
  const startedAt = first.started_at ? new Date(first.started_at).toISOString() : setup.startedAt;
  return {
    ...setup,
    id: newId(startedAt, hashOf(trials.map(identify)).slice(0, 8)),
    runsPerCase,
    state: 'finished',
    startedAt,
    finishedAt: setup.startedAt,
    runs: sortRuns(runs, setup),
  };
}
