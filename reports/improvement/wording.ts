import { intervalText, passedText } from '../../evaluation/results/wording';
import { type Attempt, type Evidence, isWorse, isWorthTaking, keptAttempts, type Loop } from '../../improvement/record';
import { changeText, passCount } from '../../improvement/wording';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';

export function decisionName({ decision }: Attempt): string {
  if (!decision) return t('unfinished', '未完成');
  return decision === 'kept' ? t('kept', '已保留') : t('reverted', '已回退');
}

export function outcomeText(loop: Loop): string {
  const kept = keptAttempts(loop);
  const verified = kept.filter(({ ruling }) => ruling === 'verified').length;
  const unverified = kept.length - verified;
  if (kept.length === 0) return t('Nothing was kept, and the text is as it was.', '没有保留任何改动，文本保持原样。');
  const gains = t(`${plural(verified, 'verified gain')}`, `${verified} 项已验证的提升`);
  const others = t(`${plural(unverified, 'unverified change')}`, `${unverified} 项未经验证的改动`);
  const parts = [verified > 0 && gains, unverified > 0 && others].filter(Boolean).join(t(' and ', '和 '));
  return t(`Kept ${parts}.`, `保留了 ${parts}。`);
}

export function stopText({ stoppedBy, finishedAt, outOfBudget }: Loop): string {
  const resume = t('Run the same command again to go on.', '再次运行同一命令即可继续。');
  if (outOfBudget) return `${t('The budget ran out.', '预算已用完。')} ${resume}`;
  if (!finishedAt || !stoppedBy) return `${t('This loop is unfinished.', '本次改进尚未完成。')} ${resume}`;
  return {
    'small-gain': t('Stopped: the last round gained too little.', '已停止：最后一轮的提升太小。'),
    'round-limit': t('Stopped at the round limit.', '已达到轮数上限。'),
    budget: t('Stopped: another round would pass the budget.', '已停止：再进行一轮会超出预算。'),
    author: t('Stopped at your request.', '已按你的要求停止。'),
    'nothing-to-mend': t('Stopped: nothing that was measured is left to fix.', '已停止：已测各项都没有可改进之处。'),
    errors: t('Stopped: too many runs measured nothing.', '已停止：太多运行没有测得结果。'),
    'one-candidate': '',
  }[stoppedBy];
}

/** The cases that scored lower with the new text. One case's few runs prove nothing, but are worth a look. */
function casesThatScoredLower({ cases }: Evidence): string[] {
  const rate = ({ passed, failed, score }: Evidence['with']): number => score ?? passed / (passed + failed);
  return cases
    .filter((each) => rate(each.with) < rate(each.without))
    .map((each) => `${each.id} (${passedText(each.without)} → ${passedText(each.with)})`);
}

export function regressionText({ regression }: Loop): string | undefined {
  const evidence = regression?.evidence;
  if (!evidence) return undefined;
  if (evidence.withheld) return evidence.withheld;
  const [after, before, difference] = [passCount(evidence.with), passCount(evidence.without), changeText(evidence)];
  const fallen = casesThatScoredLower(evidence).join(', ');
  return [
    t(
      `On all cases the final text passed ${after} runs and the original ${before} (${difference}, ${intervalText(evidence)}).`,
      `在全部用例上，最终文本通过 ${after} 次运行，原始文本 ${before}（${difference}，${intervalText(evidence)}）。`,
    ),
    evidence.regressed,
    isWorse(evidence) && t('That is measurably worse: do not merge it.', '结果明显变差，请勿合并。'),
    fallen && t(`Scored lower: ${fallen}.`, `得分下降的用例：${fallen}。`),
  ]
    .filter(Boolean)
    .join(' ');
}

/** How the author gets what was kept, where there is anything to get. */
export function mergeAdvice(loop: Loop): { kind: 'merge' | 'commit'; lead: string; command: string } | undefined {
  if (!isWorthTaking(loop)) return undefined;
  if (loop.isWorkingText && loop.attempts.length === 1) {
    const lead = t(
      'Your SKILL.md has this edit already. To commit it with the evidence, stage it and run:',
      '你的 SKILL.md 已包含这项修改。要连同证据一起提交，请先暂存，再运行：',
    );
    return { kind: 'commit', lead, command: `git commit -C ${loop.branch}` };
  }
  const lead = t('Your checkout is untouched. To take the changes:', '你的工作区未被改动。要采用这些改动：');
  return { kind: 'merge', lead, command: `git merge ${loop.branch}` };
}
