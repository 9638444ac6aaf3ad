import { dirname } from 'node:path';
import { runnerName } from '../../reports/evaluation/wording';
import { assertionText, type Case } from '../../workspace/cases/case';
import { caseHash, casesHash, skillHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { UserError } from '../../workspace/user-error';
import { stagesOf } from '../results/early-stop';
import { shortfallOf } from '../results/shortfall';
import { summarize } from '../results/summarize';
import { analysesOf, DEFAULT_RUNS, LEVEL, MAX_ANALYSES } from '../statistics/analyses';
import { sum } from '../statistics/exact-test';
import { type Arm, type CaseRecord, type Evaluation, type EvaluationSetup, gradingOf, type Run } from '../store/record';
import { listEvaluations, newId } from '../store/store';
import type { Contrast, Design, RunContext } from './design';
import { commandsOf, hostsOf, judgeCallsOf, leftOut, type Plan, planRuns } from './plan';
import { isSame, isSameQuestion, reusableRuns } from './reuse';
import { inOrder, isMeasured, keyOf, slotsOf } from './schedule';
import { projectPath, skillRecord } from './subject';
import { surroundingsIn, usedSkillsHash } from './used-skills';

/** An evaluation that is ready to run. Nothing has been written or paid for. */
export interface Prepared {
  design: Design;
  root: string;
  /** With the runs that it already has. */
  evaluation: Evaluation;
  plan: Plan;
}

/** What stands in for SKILL.md in each arm. */
export function textsOf(contrast: Contrast): Partial<Record<Arm, string>> {
  if (contrast.kind === 'edit') return { with: contrast.candidate, without: contrast.current };
  return contrast.kind === 'section' ? { without: contrast.remainder } : {};
}

export function caseRecords(
  { cases, skillFile }: Pick<Design, 'cases' | 'skillFile'>,
  hasJudge: boolean,
): CaseRecord[] {
  return cases.map((each: Case) => ({
    id: each.id,
    prompt: each.prompt,
    expected: each.expected,
    origin: { file: projectPath(skillFile, each.origin.file), line: each.origin.line },
    hash: caseHash(each),
    grading: gradingOf(each, hasJudge),
    notGraded: [...each.unsupported, ...(hasJudge ? [] : each.assertions.map(assertionText))],
    ignoredKeys: each.ignoredKeys,
    blockingKeys: each.blockingKeys,
  }));
}

/** What `newSetup` needs to know of a context. */
type Setup = Pick<RunContext, 'settings' | 'runnerFlags' | 'surroundingsOf'> & {
  runner: Pick<RunContext['runner'], 'identity' | 'isolation'>;
  judge?: Pick<NonNullable<RunContext['judge']>, 'identity'>;
};

/** A shard sees only its own runs, so it cannot tell when to stop. */
export function runCounts({
  runsPerCase,
  shard,
}: Pick<Design, 'runsPerCase' | 'shard'>): Pick<EvaluationSetup, 'runsPerCase' | 'plannedRunsPerCase'> {
  return {
    runsPerCase: runsPerCase ?? DEFAULT_RUNS,
    plannedRunsPerCase: runsPerCase || shard ? undefined : DEFAULT_RUNS,
  };
}

export function newSetup(design: Design, context: Setup): EvaluationSetup {
  const { runner, judge, runnerFlags, settings } = context;
  const { skillFile, contrast } = design;
  const texts = textsOf(contrast);
  const cases = caseRecords(design, judge !== undefined);
  const startedAt = new Date().toISOString();
  return {
    version: 2,
    id: newId(startedAt),
    kind: contrast.kind,
    label: contrast.kind === 'effect' ? undefined : contrast.label,
    skill: skillRecord(skillFile, texts.with),
    withoutHash: texts.without === undefined ? undefined : skillHash(skillFile, texts.without),
    usedSkillsHash: usedSkillsHash(surroundingsIn(context, skillFile)),
    cases,
    casesHash: casesHash(design.cases),
    runner: runner.identity,
    judge: cases.some(({ grading }) => grading === 'judge' || grading === 'panel') ? judge?.identity : undefined,
    runnerFlags,
    isolation: runner.isolation,
    timeoutMs: Math.ceil(settings.timeoutSeconds * 1000),
    maxTurns: settings.maxTurns,
    panelSize: settings.panelSize,
    scoring: 'weighted',
    ...runCounts(design),
    look: 1,
    level: design.level ?? LEVEL,
    margin: settings.margin,
    shard: design.shard,
    fresh: design.fresh,
    state: 'running',
    startedAt,
  };
}

const rootOf = ({ root, skillFile }: Design): string => root ?? projectRoot(dirname(skillFile));

function planned(design: Design, partial: Evaluation, context: RunContext): Prepared {
  const root = rootOf(design);
  const reused = reusableRuns(root, partial, design);
  const evaluation = { ...partial, runs: inOrder([...partial.runs, ...reused], partial) };
  const outcomes = new Map(evaluation.runs.map((run) => [keyOf(run), run.outcome]));
  const slots = slotsOf(evaluation);
  const toGrade = slots.filter((slot) => (outcomes.get(keyOf(slot)) ?? 'ungraded') === 'ungraded');
  const work = {
    cases: evaluation.cases.length,
    runsPerCase: evaluation.runsPerCase,
    runs: slots.filter((slot) => !outcomes.has(keyOf(slot))).length,
    stopsEarly: stagesOf(evaluation).length > 1,
    reused: reused.length,
    judgeCalls: judgeCallsOf(toGrade, evaluation),
    ...leftOut(evaluation.cases),
    commands: commandsOf(design.cases),
    hosts: hostsOf(design.cases),
  };
  return { design, root, evaluation, plan: planRuns(work, root, context, design.skillFile) };
}

function requireGrading({ cases }: EvaluationSetup): void {
  if (cases.some(({ grading }) => grading !== 'none')) return;
  const keys = [...new Set(cases.flatMap(({ blockingKeys = [] }) => blockingKeys))].join(', ');
  if (keys) {
    throw new UserError(
      t(
        `No case can be run: Skillgauge does not support ${keys}, and the task would be another without it. Add a case that does not need it.`,
        `没有可以运行的用例：Skillgauge 不支持 ${keys}，缺了它就不是同一个任务。请添加不依赖它的用例。`,
      ),
    );
  }
  throw new UserError(
    t(
      'No case can be graded: none has "checks", and there is no judge for assertions or open-ended answers. Add checks, or name a judge with --judge-command or --judge-base-url.',
      '没有可以评分的用例：它们都没有“checks”，也没有评审来判断断言或开放式回答。请添加 checks，或用 --judge-command、--judge-base-url 指定评审。',
    ),
  );
}

/** How often other stored evaluations have analysed the same question. */
export function analysesBefore(setup: EvaluationSetup, root: string, skillFile: string): number | undefined {
  const others = listEvaluations(root, skillFile).filter(({ id, shard }) => id !== setup.id && !shard && !setup.shard);
  const alike = others.filter((other) => other.state === 'finished' && isSameQuestion(other, setup));
  return sum(alike.map(analysesOf)) || undefined;
}

export function prepare(design: Design, context: RunContext): Prepared {
  const setup = newSetup(design, context);
  requireGrading(setup);
  const earlierLooks = analysesBefore(setup, rootOf(design), design.skillFile);
  return planned(design, { ...setup, earlierLooks, runs: [] }, context);
}

/** What differs between two evaluations whose runs are to count together. */
export function mismatch(a: EvaluationSetup, b: EvaluationSetup): string | undefined {
  const casesOf = ({ cases }: EvaluationSetup): unknown => cases.map(({ id, hash }) => [id, hash]).sort();
  const judgeOf = ({ judge }: EvaluationSetup): string => (judge ? runnerName(judge) : '–');
  if (a.skill.hash !== b.skill.hash || a.withoutHash !== b.withoutHash) return t('the skill', '技能');
  if (a.usedSkillsHash !== b.usedSkillsHash) return t('the skills that it uses', '它使用的技能');
  if (!isSame(casesOf(a), casesOf(b))) return t('the cases', '用例');
  if (!isSame(a.runner, b.runner)) {
    return `${t('the runner', '运行器')} (${runnerName(a.runner)} ≠ ${runnerName(b.runner)})`;
  }
  return isSame(a.judge, b.judge) ? undefined : `${t('the judge', '评审')} (${judgeOf(a)} ≠ ${judgeOf(b)})`;
}

/** The run as it was before a judge failed on it, or nothing where the agent must run again. */
function reopened(run: Run, { cases }: Design): Run[] {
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
  if (withheld) refuse('This evaluation has no verdict yet. Use --resume.', '此评估还没有结论。请使用 --resume。');
  if (verdict !== 'inconclusive') {
    refuse(
      `Only an inconclusive evaluation can be extended, and this one is settled: ${verdict}.`,
      `只有尚无定论的评估才能追加运行，而此评估已有结论：${verdict}。`,
    );
  }
  if (analysesOf(stored) >= MAX_ANALYSES) {
    refuse(
      `This evaluation has had its ${MAX_ANALYSES} analyses; more would let chance pass for an effect. Write cases that need the skill, and start anew.`,
      `此评估已用完 ${MAX_ANALYSES} 次分析机会，再追加就可能把偶然当成效果。请编写更依赖该技能的用例后重新评估。`,
    );
  }
}

/** Takes up a stored evaluation: to finish it, or to add `moreRuns` to each case in each arm for another analysis. */
export function prepareAgain(design: Design, stored: Evaluation, context: RunContext, moreRuns = 0): Prepared {
  if (moreRuns > 0) requireExtendable(stored);
  const changed = mismatch(stored, newSetup(design, context));
  if (changed) {
    throw new UserError(
      t(
        `Evaluation ${stored.id} cannot go on, because this has changed since it began: ${changed}. Undo that, or start a new evaluation.`,
        `评估 ${stored.id} 无法继续，因为开始之后这一项变了：${changed}。请撤销更改，或开始新的评估。`,
      ),
    );
  }
  const triesErrorsAgain = stored.stoppedBy === 'error' || (shortfallOf(stored) ?? 'unfinished') !== 'unfinished';
  const evaluation: Evaluation = {
    ...stored,
    runs: triesErrorsAgain ? stored.runs.flatMap((run) => reopened(run, design)) : stored.runs,
    runsPerCase: stored.runsPerCase + moreRuns,
    look: stored.look + Math.sign(moreRuns),
    state: 'running',
    stoppedBy: undefined,
    finishedAt: undefined,
  };
  return planned({ ...design, fresh: design.fresh || stored.fresh }, evaluation, context);
}
