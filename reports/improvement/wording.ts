import { intervalText, passedText } from '../../evaluation/results/wording';
import { type LoopOutcome, offersOwnEdit } from '../../improvement/files/working-files';
import {
  type Attempt,
  type Evidence,
  isWorse,
  isWorthTaking,
  keptAttempts,
  type Loop,
  workingEdit,
} from '../../improvement/record';
import { aimOf, changeText, passCount, rulingName } from '../../improvement/wording';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';

/** An edit in the author's files is not called reverted, because the gate never takes it out. */
export function decisionName({ decision }: Attempt, loop: Loop): string | undefined {
  if (!decision) return t('unfinished', '未完成');
  if (decision === 'kept') return t('kept', '已保留');
  return workingEdit(loop) ? undefined : t('reverted', '已回退');
}

export function attemptTitle(attempt: Attempt, loop: Loop): string {
  const round = t(`Round ${attempt.round}`, `第 ${attempt.round} 轮`);
  return [round, aimOf(attempt), decisionName(attempt, loop)].filter(Boolean).join(' · ');
}

export function outcomeText(loop: Loop): string {
  const [kept, last] = [keptAttempts(loop), loop.attempts.at(-1)];
  const verified = kept.filter(({ ruling }) => ruling === 'verified').length;
  const unverified = kept.length - verified;
  if (last && loop.candidate !== undefined && kept.length > 0 && verified === 0)
    return t(`Kept your edit: ${rulingName(last)}.`, `已保留你的修改：${rulingName(last)}。`);
  if (last && kept.length === 0 && workingEdit(loop))
    return t(`Your edit: ${rulingName(last)}.`, `你的修改：${rulingName(last)}。`);
  if (kept.length === 0) return t('Nothing was kept, and the text is as it was.', '没有保留任何改动，文本保持原样。');
  const gains = t(`${plural(verified, 'verified gain')}`, `${verified} 项已验证的提升`);
  const others = t(`${plural(unverified, 'unverified change')}`, `${unverified} 项未经验证的改动`);
  const parts = [verified > 0 && gains, unverified > 0 && others].filter(Boolean).join(t(' and ', '和 '));
  return t(`Kept ${parts}.`, `保留了 ${parts}。`);
}

export function stopText({ stoppedBy, finishedAt, outOfBudget }: Loop): string {
  const resume = t('Start it again, and it goes on from here.', '再次启动即可从这里继续。');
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
    isWorse(evidence) && t('That is measurably worse: do not take it.', '结果明显变差，请勿采用。'),
    fallen && t(`Scored lower: ${fallen}.`, `得分下降的用例：${fallen}。`),
  ]
    .filter(Boolean)
    .join(' ');
}

export function presenceText(loop: LoopOutcome): string | undefined {
  if (!loop.presence) return undefined;
  const own = offersOwnEdit(loop);
  return {
    present: own
      ? t('The edit is in your files.', '该修改在你的文件中。')
      : t('The kept changes are in your files.', '保留的改动已在你的文件中。'),
    absent: own
      ? t('The edit is no longer in your files.', '该修改已不在你的文件中。')
      : t('The kept changes are not in your files.', '保留的改动不在你的文件中。'),
    diverged: t('You have since edited the same lines.', '你之后又修改了相同的行。'),
  }[loop.presence];
}

/** The one step that puts a loop's changes in the author's files, or takes them out. */
export function fileAction(loop: LoopOutcome): { direction: 'apply' | 'undo'; label: string } | undefined {
  const own = offersOwnEdit(loop);
  if (!loop.presence || (own && loop.presence === 'diverged')) return undefined;
  if (loop.presence === 'present')
    return { direction: 'undo', label: own ? t('Undo My Edit', '撤销我的修改') : t('Undo', '撤销') };
  return {
    direction: 'apply',
    label: own ? t('Put My Edit Back', '恢复我的修改') : t('Apply to My Files', '应用到我的文件'),
  };
}

/** How to get the commit with the evidence. Git would refuse to merge over uncommitted edits. */
export function gitAdvice(loop: LoopOutcome): { lead: string; command: string } | undefined {
  if (!isWorthTaking(loop) || loop.presence === 'diverged') return undefined;
  if (loop.presence === 'present') {
    const lead = t(
      'To commit with the evidence, stage the files and run:',
      '要连同证据一起提交，请先暂存文件，再运行：',
    );
    return { lead, command: `git commit -C ${loop.branch}` };
  }
  if (loop.uncommitted.length > 0 || loop.isWorkingText) return undefined;
  return { lead: t('With git, they can be merged:', '也可以用 git 合并：'), command: `git merge ${loop.branch}` };
}
