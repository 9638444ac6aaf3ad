import type { Regression } from '../../evaluation/results/compare-samples';
import type { Result, Tally } from '../../evaluation/results/result';
import type { RunnerIdentity } from '../../evaluation/runners/runner';
import { stoppedEarly } from '../../evaluation/statistics/analyses';
import { isComparable } from '../../evaluation/statistics/compare';
import type { Arm, EvaluationSetup, Run } from '../../evaluation/store/record';
import { t } from '../../workspace/locale';
import type { Verdict } from '../../workspace/settings/evaluation';
import { cost, count, duration, percent, points, range, tokens } from './figures';

export function verdictName(verdict: Verdict): string {
  return {
    helps: t('helps', '有帮助'),
    hurts: t('hurts', '有害'),
    'no-effect': t('no-effect', '无效果'),
    inconclusive: t('inconclusive', '尚无定论'),
  }[verdict];
}

export type Effect = Pick<Result, 'verdict' | 'withheld' | 'difference' | 'interval'>;

/** The verdict, or that there is none. */
export function standingName({ verdict, withheld }: Effect): string {
  return withheld ? t('no verdict', '没有结论') : verdictName(verdict);
}

/** As in "+60 (+22 to +83)". */
export function effectText({ withheld, difference, interval }: Effect): string {
  return withheld ? '–' : `${points(difference)} (${range(interval)})`;
}

export function outcomeName(outcome: Run['outcome']): string {
  return {
    passed: t('passed', '通过'),
    failed: t('failed', '未通过'),
    errored: t('error', '出错'),
    discarded: t('discarded', '已作废'),
    ungraded: t('not graded', '未评分'),
  }[outcome];
}

export function armNames(kind: EvaluationSetup['kind']): Record<Arm, string> {
  return {
    effect: { with: t('With the skill', '使用技能'), without: t('Without it', '不用技能') },
    edit: { with: t('New text', '新文本'), without: t('Old text', '旧文本') },
    section: { with: t('With the section', '保留该节'), without: t('Without it', '去掉该节') },
  }[kind];
}

export function runnerName({ name, model, detail }: RunnerIdentity): string {
  return [name, model, detail].filter(Boolean).join(' · ').replace(/\s+/g, ' ');
}

/** Why a higher score is not called a gain. */
export function regressionsText(regressions: Regression[]): string {
  const findings = regressions.map(({ required, cases }) => {
    if (required.length === 0) return t('fewer runs pass every check', '通过全部检查的运行变少了');
    const [checks, ids] = [excerpt(required.join(', '), 200), excerpt(cases.join(', '), 80)];
    return t(`what is required fails more often: ${checks} (case ${ids})`, `必过项更常失败：${checks}（用例 ${ids}）`);
  });
  return t(
    `The score is higher, but ${findings.join('; and ')}. That does not count as a gain: read those runs, and fix the cause.`,
    `得分更高，但${findings.join('；而且')}。这不算提升：请查看这些运行，排除原因。`,
  );
}

/** The verdict as a sentence. */
export function headline({ kind, label = '', verdict, withheld, caveat, regressions, margin }: Result): string {
  if (caveat && caveat.code !== 'ungraded') return caveat.message;
  if (withheld === 'uneven-errors') return t('No verdict: errors followed one arm.', '没有结论：出错集中在其中一组。');
  if (withheld === 'unfinished') return t('No verdict: the evaluation is unfinished.', '没有结论：评估尚未完成。');
  if (withheld) return t('No verdict: too many runs measured nothing.', '没有结论：太多运行没有测得结果。');
  if (regressions) return regressionsText(regressions);
  const subject = {
    effect: t('The skill', '该技能'),
    edit: t('The new text', '新文本'),
    section: t(`The section "${excerpt(label, 80)}"`, `“${excerpt(label, 80)}”一节`),
  }[kind];
  const least = Number((margin * 100).toPrecision(3));
  return {
    helps: t(`${subject} makes the agent do better.`, `${subject}让智能体做得更好。`),
    hurts: t(`${subject} makes the agent do worse.`, `${subject}让智能体做得更差。`),
    'no-effect': t(
      `${subject} changes the runs' score by less than ${least} points.`,
      `${subject}对运行得分的影响小于 ${least} 个百分点。`,
    ),
    inconclusive: t('There is too little evidence to say either way.', '证据不足，还不能下结论。'),
  }[verdict];
}

/** False where no case has a measured run in both arms, so that rates of zero would be made up. */
export function hasRates({ cases }: Result): boolean {
  return cases.some(isComparable);
}

export function intervalText({ interval, confidence }: Pick<Result, 'interval' | 'confidence'>): string {
  const sure = `${Number((confidence * 100).toFixed(1))}%`;
  return t(`${sure} interval ${range(interval)}`, `${sure} 区间 ${range(interval)}`);
}

export function differenceText(result: Result): string {
  if (result.withheld) return t('No difference is given.', '因此不给出差值。');
  if (!hasRates(result)) return t('No case was measured in both arms.', '没有用例在两组中都测得结果。');
  const [difference, interval] = [points(result.difference), intervalText(result)];
  return t(
    `Difference in score: ${difference} points (${interval}).`,
    `得分之差：${difference} 个百分点（${interval}）。`,
  );
}

export function earlyStopText(result: Result): string | undefined {
  if (!stoppedEarly(result)) return undefined;
  const { runsPerCase, plannedRunsPerCase } = result;
  return t(
    `It stopped early, after ${runsPerCase} of ${plannedRunsPerCase} runs of each case in each arm, so the size of the difference may be overstated.`,
    `评估已提前停止：每个用例每组运行了 ${runsPerCase} 次（计划 ${plannedRunsPerCase} 次），因此差值可能偏大。`,
  );
}

export function scopeText({ runner, judge }: Pick<Result, 'runner' | 'judge'>): string {
  const judged = judge ? t(` Judge: ${runnerName(judge)}.`, `评审：${runnerName(judge)}。`) : '';
  const name = runnerName(runner);
  return t(
    `The result holds for these cases, this runner and this model (${name}).${judged}`,
    `结果仅适用于这些用例、这个运行器和这个模型（${name}）。${judged}`,
  );
}

/** Where the skill may well have helped, the heading must not say that it did not. */
export function diagnosisTitle({ difference, verdict }: Result): string {
  const mayHelp = difference > 0 && verdict !== 'no-effect';
  return mayHelp ? t('What held it back', '哪些因素限制了效果') : t('Why it did not help', '为什么没有帮助');
}

export function moreText({ more, kind }: Result): string | undefined {
  if (!more || kind !== 'effect') return undefined;
  const { runs, runsPerCase, settles } = more;
  return settles
    ? t(
        `About ${runs} more runs (${runsPerCase} for each case in each arm) should settle it.`,
        `大约再运行 ${runs} 次（每个用例每组 ${runsPerCase} 次）应能得出结论。`,
      )
    : t(
        `Even ${runs} more runs may not settle it. Cases that need the skill would do more.`,
        `即使再运行 ${runs} 次也未必有结论。更依赖该技能的用例会更有用。`,
      );
}

/** What shows that the without arm had no skill, a sentence each. */
export function baselineProof({ kind, isolation, baselineSkills, arms }: Result): string[] {
  if (kind !== 'effect') return isolation;
  const names = baselineSkills?.join(', ');
  const listed = names
    ? t(`The baseline's agent listed these skills: ${names}.`, `基线智能体列出的技能：${names}。`)
    : t("The baseline's agent listed no skills.", '基线智能体没有列出任何技能。');
  const discarded = arms.with.discarded + arms.without.discarded;
  const lost = t(
    `Runs discarded for reading the skill or the answers some other way: ${discarded}.`,
    `因通过其他途径读到技能或答案而作废的运行：${discarded} 次。`,
  );
  return [
    ...isolation,
    baselineSkills
      ? listed
      : t('This runner does not list the skills that its agent sees.', '此运行器不会列出智能体可见的技能。'),
    // A zero from a runner that cannot see would pass for proof.
    ...(baselineSkills || discarded > 0 ? [lost] : []),
  ];
}

export interface Table {
  header: string[];
  rows: string[][];
}

export function armTable(result: Result): Table {
  const names = armNames(result.kind);
  const row = (label: string, cell: (arm: Arm) => string): string[] => [label, cell('with'), cell('without')];
  const { arms } = result;
  const measured = (arm: Arm): number => result[arm].passed + result[arm].failed;
  const seesTriggers = arms.with.triggered !== undefined;
  return {
    header: ['', names.with, names.without],
    rows: [
      row(t('Score, mean of cases', '得分（各用例平均）'), (arm) =>
        hasRates(result) ? percent(result[arm].score) : '–',
      ),
      row(t('Runs that passed everything', '全部通过的运行'), (arm) => `${result[arm].passed}/${measured(arm)}`),
      row(t('Not measured', '未测得'), (arm) => count(result[arm].errored)),
      ...(seesTriggers ? [row(t('Read the skill', '读取了技能'), (arm) => count(arms[arm].triggered))] : []),
      row(t('Tokens', 'Token'), (arm) => tokens(arms[arm].usage)),
      row(t('Time', '耗时'), (arm) => duration(arms[arm].durationMs)),
      row(t('Cost', '费用'), (arm) => cost(arms[arm].usage)),
    ],
  };
}

export function judgeCostText({ judgeUsage }: Result): string | undefined {
  if (Object.keys(judgeUsage).length === 0) return undefined;
  const spent = `${tokens(judgeUsage)}${judgeUsage.costUsd === undefined ? '' : `, ${cost(judgeUsage)}`}`;
  return t(`Tokens for judging: ${spent}.`, `评审所用 token：${spent}。`);
}

export function hasPartialCredit({ passed, failed, score }: Tally & { score?: number }): boolean {
  return score !== undefined && score > 0 && percent(score) !== percent(passed / (passed + failed));
}

/** As in "3/5", with the score where that says something more. */
export function passedText(tally: Tally & { score?: number }): string {
  const [runs, score] = [`${tally.passed}/${tally.passed + tally.failed}`, percent(tally.score)];
  return hasPartialCredit(tally) ? t(`${runs}, score ${score}`, `${runs}，得分 ${score}`) : runs;
}

export function tallyText(tally: Result['with']): string {
  const { passed, failed, errored } = tally;
  const lost = errored > 0 ? t(` (${errored} not measured)`, `（${errored} 次未测得）`) : '';
  return passed + failed + errored === 0 ? '–' : `${passedText(tally)}${lost}`;
}

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const characters = [
    ...text
      .slice(0, length * 8)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function caseTable({ kind, cases }: Result): Table {
  const names = armNames(kind);
  return {
    header: [t('Case', '用例'), names.with, names.without, t('Prompt', '提示')],
    rows: cases.map((each) => [
      excerpt(each.id, 30),
      tallyText(each.with),
      tallyText(each.without),
      excerpt(each.prompt, 48),
    ]),
  };
}

/** Why a run ended as it did, where its grades do not say. */
export function endText({ end, gradingError }: Pick<Run, 'end' | 'gradingError'>): string | undefined {
  if (end.kind === 'error') return end.message;
  if (end.kind === 'contaminated') {
    return t(
      `It read the skill or the answers some other way: ${end.evidence}`,
      `它通过其他途径读到了技能或答案：${end.evidence}`,
    );
  }
  if (end.kind === 'answered') return gradingError;
  return {
    time: t('The agent ran out of time.', '智能体超时。'),
    turns: t('The agent ran out of turns.', '智能体用完了轮数。'),
    output: t('The agent wrote more than the limit on output.', '智能体的输出超出上限。'),
  }[end.limit];
}

export function staleText(): string {
  return t('The skill or its cases have changed since this was measured.', '测量之后，技能或其用例已有改动。');
}
