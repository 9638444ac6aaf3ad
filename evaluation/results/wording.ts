import { excerpt } from '../../workspace/excerpt';
import { percent, range } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import type { Verdict } from '../../workspace/settings/evaluation';
import { runnerName } from '../records/wording';
import { changeHeadline } from './change';
import type { Regression } from './compare-samples';
import type { Result, Tally } from './result';

export function verdictName(verdict: Verdict): string {
  return {
    helps: t('helps', '有帮助'),
    hurts: t('hurts', '有害'),
    'no-effect': t('no-effect', '无效果'),
    inconclusive: t('inconclusive', '尚无定论'),
  }[verdict];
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
export function headline(result: Result): string {
  const { kind, label = '', verdict, withheld, caveat, regressions, margin } = result;
  if (kind === 'drill')
    return t('These are the runs of drills, which have no verdict.', '这些是演练的运行，没有结论。');
  if (caveat && caveat.code !== 'ungraded') return caveat.message;
  if (withheld === 'uneven-errors') return t('No verdict: errors followed one arm.', '没有结论：出错集中在其中一组。');
  if (withheld === 'unfinished') return t('No verdict: the evaluation is unfinished.', '没有结论：评估尚未完成。');
  if (withheld) return t('No verdict: too many runs measured nothing.', '没有结论：太多运行没有测得结果。');
  if (regressions) return regressionsText(regressions);
  if (kind === 'change') return changeHeadline(result);
  const subject = {
    effect: t('The skill', '该技能'),
    edit: t('The new text', '新文本'),
    line: t('The line', '该行'),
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

export function intervalText({ interval, confidence }: Pick<Result, 'interval' | 'confidence'>): string {
  const sure = `${Number((confidence * 100).toFixed(1))}%`;
  return t(`${sure} interval ${range(interval)}`, `${sure} 区间 ${range(interval)}`);
}

export function scopeText({ runner, judge }: Pick<Result, 'runner' | 'judge'>): string {
  const judged = judge ? t(` Judge: ${runnerName(judge)}.`, `评审：${runnerName(judge)}。`) : '';
  const name = runnerName(runner);
  return t(
    `The result holds for these cases, this runner and this model (${name}).${judged}`,
    `结果仅适用于这些用例、这个运行器和这个模型（${name}）。${judged}`,
  );
}

export function hasPartialCredit({ passed, failed, score }: Tally & { score?: number }): boolean {
  return score !== undefined && score > 0 && percent(score) !== percent(passed / (passed + failed));
}

/** As in "3/5", with the score where that says something more. */
export function passedText(tally: Tally & { score?: number }): string {
  const [runs, score] = [`${tally.passed}/${tally.passed + tally.failed}`, percent(tally.score)];
  return hasPartialCredit(tally) ? t(`${runs}, score ${score}`, `${runs}，得分 ${score}`) : runs;
}
