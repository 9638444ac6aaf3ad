import { t } from '../../workspace/locale';
import { type CaveatCode, failsGate, type Gate, type Verdict } from '../../workspace/settings/evaluation';
import { filesWithoutText } from '../grading/judging/shown-files';
import { ARMS, type Arm, type Run } from '../records/evaluation';
import { isMeasured } from '../records/slots';
import { isComparable } from '../statistics/compare';
import type { Result } from './result';
import { MAX_UNMEASURED_SHARE } from './withholding';

/** The one setting with which a new evaluation would measure what this one could not. */
export type Retry = { option: 'timeout' | 'max-turns'; value: number } | { option: 'skill-delivery'; value: 'prompt' };

/** Why a verdict says more about the measurement than about the skill. Such a verdict gives no status. */
export interface Caveat {
  /** A regraded evaluation never reaches the ledger. */
  code: CaveatCode | 'regraded';
  message: string;
  retry?: Retry;
}

/** A mean score this close to 0 or 1 in both arms leaves no room for a difference to show. */
const EXTREME_SCORE_GAP = 0.1;
const LIMIT_FACTOR = 3;

const isCut = ({ end }: Run): boolean => end.kind === 'exhausted';

function neverLoaded({ kind, verdict, runner }: Result, runs: Run[]): Caveat | undefined {
  // A change to the description may be what keeps the agent from loading the skill, so there both arms count.
  const tried = runs.filter((run) => (run.arm === 'with' || kind === 'change') && isMeasured(run));
  // A `helps` verdict stands, because the description can help even if the body is never read.
  const mustLoad = kind === 'effect' || (kind === 'change' && verdict !== 'hurts');
  if (!mustLoad || verdict === 'helps' || tried.some(({ delivery }) => delivery !== 'not-triggered')) return;
  return {
    code: 'never-loaded',
    message: t(
      'The agent never loaded the skill, so its text was not measured.',
      '智能体从未加载该技能，因此没有测到它的正文。',
    ),
    retry: ['model', 'vscode'].includes(runner.name) ? { option: 'skill-delivery', value: 'prompt' } : undefined,
  };
}

function limitCaveat({ timeoutMs, maxTurns, cases }: Result, cut: Run[]): Caveat {
  const count = (limit: string): number => cut.filter(({ end }) => 'limit' in end && end.limit === limit).length;
  // The option would not raise a limit that a case sets for itself.
  const own = cases.find(({ id, timeoutSeconds }) => timeoutSeconds && cut.some(({ caseId }) => caseId === id));
  const seconds = own?.timeoutSeconds ?? timeoutMs / 1000;
  const limits: { runs: number; name: string; retry?: Retry }[] = [
    {
      runs: count('time'),
      name: t(`time limit of ${seconds} s`, `${seconds} 秒的时限`),
      retry: own ? undefined : { option: 'timeout', value: Math.ceil(seconds * LIMIT_FACTOR) },
    },
    {
      runs: count('turns'),
      name: t(`limit on turns (${maxTurns})`, `${maxTurns} 轮的上限`),
      retry: { option: 'max-turns', value: maxTurns * LIMIT_FACTOR },
    },
    { runs: count('output'), name: t('limit on output', '输出上限') },
  ];
  const { name, retry } = limits.reduce((commonest, each) => (each.runs > commonest.runs ? each : commonest));
  const message = t(
    `The ${name} decided this result, so it is no evidence about the skill.`,
    `这个结果是由${name}决定的，因此不能作为该技能的证据。`,
  );
  return { code: 'limit', message, retry };
}

/** A limit decided the verdict if passing the runs that it cut short in one arm would change that verdict. */
function decidedByLimit(result: Result, runs: Run[], verdictOn: (runs: Run[]) => Verdict): Caveat | undefined {
  const decides = (arm: Arm): boolean => {
    const own = runs.filter((run) => run.arm === arm);
    const cut = new Set(own.filter(isCut));
    if (cut.size === 0) return false;
    if (result.verdict === 'inconclusive') return cut.size / own.length > MAX_UNMEASURED_SHARE;
    const passed = (run: Run): Run => ({ ...run, outcome: 'passed', end: { kind: 'answered' }, grades: [] });
    return verdictOn(runs.map((run) => (cut.has(run) ? passed(run) : run))) !== result.verdict;
  };
  return ARMS.some(decides) ? limitCaveat(result, runs.filter(isCut)) : undefined;
}

const showsNoDifference = ({ verdict }: Result): boolean => verdict === 'no-effect' || verdict === 'inconclusive';

function bothFail(result: Result): Caveat | undefined {
  if (!showsNoDifference(result) || ARMS.some((arm) => result[arm].score > EXTREME_SCORE_GAP)) return;
  const message = t(
    'Both arms scored next to nothing, which is no evidence either way. Try a stronger model, or check the grading.',
    '两组的得分都接近零，这不构成任何证据。请换用更强的模型，或检查评分方式。',
  );
  return { code: 'both-fail', message };
}

/** A `hurts` verdict gets no caveat, because harm in the graded cases stands whatever the others would have shown. */
function partlyGraded({ cases, verdict }: Result, runs: Run[]): Caveat | undefined {
  const hasUnreadableFile = (id: string): boolean =>
    runs.some((run) => run.caseId === id && run.gradingError && filesWithoutText(run).length > 0);
  const ids = cases
    .filter((each) => !isComparable(each) || each.notGraded.length > 0 || hasUnreadableFile(each.id))
    .map(({ id }) => id)
    .join(', ');
  if (!ids || verdict === 'hurts') return;
  const message = t(
    `Some or all of case ${ids} went ungraded, so this result cannot verify the skill.`,
    `用例 ${ids} 的部分或全部内容没有评分，因此这个结果不能验证该技能。`,
  );
  return { code: 'ungraded', message };
}

/** The test's error rate holds for checks that were chosen before the runs, and for no others. */
function regradedCaveat({ regraded }: Result): Caveat | undefined {
  if (!regraded) return undefined;
  const [{ from }, ids] = [regraded, regraded.leftOut.join(', ')];
  const message = t(
    `These are the runs of evaluation ${from}, graded again by checks that were changed after the runs could be seen. That shows what the checks do, and gives no status: evaluate again for one.`,
    `这些是评估 ${from} 的运行，按运行结果可见之后修改的检查重新评分。它只说明这些检查的效果，不产生状态；要获得状态，请重新评估。`,
  );
  const leftOut = t(
    ` Left out, with no stored runs of the task as it is now: case ${ids}.`,
    `以下用例没有与当前任务相符的已保存运行，未计入：${ids}。`,
  );
  return { code: 'regraded', message: ids ? message + leftOut : message };
}

/** `verdictOn` gives the verdict that the same evaluation would have on other runs. */
export function caveatOf(result: Result, runs: Run[], verdictOn: (runs: Run[]) => Verdict): Caveat | undefined {
  if (result.withheld) return undefined;
  return (
    regradedCaveat(result) ??
    decidedByLimit(result, runs, verdictOn) ??
    neverLoaded(result, runs) ??
    bothFail(result) ??
    partlyGraded(result, runs)
  );
}

/** Treats a verdict as inconclusive if a limit or an impossible task decided it, so that no study acts on it. */
export function actionableVerdict({ verdict, interval, caveat }: Result): Pick<Result, 'verdict' | 'interval'> {
  const isVoid = caveat && (caveat.code === 'limit' || (caveat.code === 'both-fail' && verdict === 'no-effect'));
  return isVoid ? { verdict: 'inconclusive', interval: [-1, 1] } : { verdict, interval };
}

/** False where further runs would only repeat what is wrong with these. */
export function moreRunsCanHelp(result: Result): boolean {
  const isTooEasy = ARMS.every((arm) => result[arm].score >= 1 - EXTREME_SCORE_GAP);
  return !isTooEasy && (!result.caveat || result.caveat.code === 'ungraded');
}

/** Checks that were tuned on the runs can be made to show a gain, so that gain clears no gate. */
export function resultFailsGate({ verdict, regraded }: Result, gate: Gate): boolean {
  return failsGate(regraded && verdict === 'helps' ? 'inconclusive' : verdict, gate);
}
