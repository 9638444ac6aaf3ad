import { stoppedEarly } from '../../evaluation/planning/analyses';
import { type Arm, canContinue } from '../../evaluation/records/evaluation';
import { armNames } from '../../evaluation/records/wording';
import type { Result } from '../../evaluation/results/result';
import { intervalText, passedText, verdictName } from '../../evaluation/results/wording';
import { isComparable } from '../../evaluation/statistics/compare';
import { excerpt } from '../../workspace/excerpt';
import { cost, count, duration, percent, points, range, tokens } from '../../workspace/figures';
import { t } from '../../workspace/locale';

export type Effect = Pick<Result, 'verdict' | 'withheld' | 'difference' | 'interval'>;

/** The verdict, or that there is none. */
export function verdictLabel({ verdict, withheld }: Effect): string {
  return withheld ? t('no verdict', '没有结论') : verdictName(verdict);
}

/** As in "+60 (+22 to +83)". */
export function effectText({ withheld, difference, interval }: Effect): string {
  return withheld ? '–' : `${points(difference)} (${range(interval)})`;
}

/** False where no case has a measured run in both arms, so that rates of zero would be made up. */
export function hasRates({ cases }: Result): boolean {
  return cases.some(isComparable);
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

/** Where the skill may well have helped, the heading must not say that it did not. */
export function diagnosisTitle({ difference, verdict, kind }: Result): string {
  if (kind === 'change') return t('Cases that cannot show a regression', '无法显示退步的用例');
  const mayHelp = difference > 0 && verdict !== 'no-effect';
  return mayHelp ? t('What held it back', '哪些因素限制了效果') : t('Why it did not help', '为什么没有帮助');
}

export function moreText({ more, kind }: Result): string | undefined {
  if (!more || !canContinue(kind)) return undefined;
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
export function baselineProof({ kind, isolation, baselineSkills, arms, against }: Result): string[] {
  if (against) {
    const [commit, files] = [against.commit.slice(0, 12), excerpt(against.changedFiles.join(', '), 300)];
    const compared = t(
      `Both arms ran today's cases. These files differ from commit ${commit}: ${files}.`,
      `两组都运行当前的用例。以下文件与提交 ${commit} 不同：${files}。`,
    );
    return [compared, ...isolation];
  }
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

export function tallyText(tally: Result['with']): string {
  const { passed, failed, errored } = tally;
  const lost = errored > 0 ? t(` (${errored} not measured)`, `（${errored} 次未测得）`) : '';
  return passed + failed + errored === 0 ? '–' : `${passedText(tally)}${lost}`;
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

export function staleText(): string {
  return t('The skill or its cases have changed since this was measured.', '测量之后，技能或其用例已有改动。');
}
