import { hasPartialCredit, intervalText, passedText } from '../../evaluation/results/wording';
import { isStructurallyBetter } from '../../improvement/gate/ruling';
import {
  type Attempt,
  type Evidence,
  isWorse,
  isWorthTaking,
  keptAttempts,
  type Loop,
  type Ruling,
  type Trial,
} from '../../improvement/record';
import {
  DIMENSIONS,
  type Mark,
  measuredIn,
  nameOf,
  rulesOf,
  type Scorecard,
  totalOf,
} from '../../improvement/scorecard';
import { tenths } from '../../rubric/score';
import { percent, points } from '../../workspace/figures';
import { t } from '../../workspace/locale';

const significant = (value: number): string => String(Number(value.toPrecision(2)));
const passed = ({ passed, failed }: Evidence['with']): string => `${passed}/${passed + failed}`;

export function markText(mark: Mark | undefined): string {
  return mark ? `${tenths(mark.points)}/${mark.outOf}` : t('not measured', '未测量');
}

export function rulingName(ruling: Ruling): string {
  return {
    verified: t('verified gain', '已验证的提升'),
    unverified: t('unverified', '未经验证'),
    'no-gain': t('no gain shown', '未见提升'),
    worse: t('worse', '变差'),
    unmeasured: t('not measured', '未测得'),
    refused: t('refused', '已拒绝'),
  }[ruling];
}

export function decisionName({ decision }: Attempt): string {
  if (!decision) return t('unfinished', '未完成');
  return decision === 'kept' ? t('kept', '已保留') : t('reverted', '已回退');
}

export function aimOf({ by, dimension }: Attempt): string {
  return by === 'author' || !dimension ? t('Your edit', '你的修改') : nameOf(dimension);
}

export function wayPastErrors(): string {
  return t('Mend the cause, and run the same command again.', '排除原因后，请再次运行同一命令。');
}

/** With the two scores, where the counts of passed runs do not imply them. */
function changeText({ with: tried, without, difference }: Evidence): string {
  const size = t(`${points(difference)} points`, `${points(difference)} 个百分点`);
  if (![tried, without].some(hasPartialCredit)) return size;
  const scores = `${percent(without.score)} → ${percent(tried.score)}`;
  return t(`score ${scores}, ${size}`, `得分 ${scores}，${size}`);
}

/** The runs and the test, in one sentence with no full stop. */
function trialText({ level }: Trial, evidence: Evidence): string {
  const [after, before, difference] = [passed(evidence.with), passed(evidence.without), changeText(evidence)];
  const [interval, p, at] = [intervalText(evidence), significant(evidence.p), significant(level)];
  // The p-value is that of a gain, so beside "measurably worse" it would read as a denial.
  const test = evidence.verdict === 'hurts' ? '' : t(`; p = ${p}, where ${at} is needed`, `；p = ${p}，需不高于 ${at}`);
  return t(
    `the new text passed ${after} runs and the old ${before} (${difference}, ${interval}${test})`,
    `新文本通过 ${after} 次运行，旧文本 ${before}（${difference}，${interval}${test}）`,
  );
}

/** What the gate made of a candidate, and why. */
export function rulingText(attempt: Attempt): string {
  const { ruling, objection, trial } = attempt;
  if (objection) return t(`Refused before any run. ${objection.message}`, `在运行前被拒绝。${objection.message}`);
  if (!trial?.evidence) return t('Its runs are unfinished.', '运行尚未完成。');
  if (trial.evidence.withheld) return trial.evidence.withheld;
  const runs = trialText(trial, trial.evidence);
  if (ruling === 'verified') return t(`A verified gain: ${runs}.`, `已验证的提升：${runs}。`);
  if (trial.evidence.regressed) return trial.evidence.regressed;
  if (ruling === 'worse') return t(`Measurably worse: ${runs}.`, `明显变差：${runs}。`);
  if (ruling !== 'unverified') return t(`No gain was shown: ${runs}.`, `未见提升：${runs}。`);
  return t(
    `Unverified. It scores higher and the panel prefers it, but the runs show no gain: ${runs}.`,
    `未经验证。它得分更高，评审也更喜欢，但运行未显示提升：${runs}。`,
  );
}

/** What stands beside the runs: the rules' score, the panel, and what a reader must know of the numbers. */
export function sideEvidence(attempt: Attempt): string[] {
  const { before, after, panel, trial, ruling } = attempt;
  if (!trial?.evidence) return [];
  const [was, is] = [before, after].map((card) => markText(totalOf(rulesOf(card))));
  const lines = [
    t(`Rules: ${was} → ${is}.`, `规则得分：${was} → ${is}。`),
    panel &&
      t(
        `Blind panel of ${panel.judges}: won ${panel.won}, tied ${panel.tied}, lost ${panel.lost}.`,
        `${panel.judges} 名评审盲评：${panel.won} 胜 ${panel.tied} 平 ${panel.lost} 负。`,
      ),
    !panel &&
      ruling === 'no-gain' &&
      isStructurallyBetter(attempt) &&
      t(
        'No panel compared the answers, so it cannot be kept as unverified.',
        '没有评审比较答案，因此不能作为未验证的改动保留。',
      ),
    trial.repeats &&
      t(
        `This text was already tried on ${trial.repeats.slice(0, 10)}, and those runs stand. To test it anew, ask for fresh runs or for more of them.`,
        `这份文本已在 ${trial.repeats.slice(0, 10)} 试过，沿用当时的运行结果。要重新测试，请要求重新运行，或增加运行次数。`,
      ),
    ...trial.evidence.warnings,
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** All nine dimensions, one column for each scorecard. Only what all the cards have is added up. */
export function scoreRows(...cards: Scorecard[]): string[][] {
  const shared = measuredIn(...cards);
  const label = shared.length === DIMENSIONS.length ? t('Total', '总分') : t('Measured so far', '已测部分合计');
  return [
    ...DIMENSIONS.map((dimension) => [nameOf(dimension), ...cards.map((card) => markText(card[dimension]))]),
    [label, ...cards.map((card) => markText(totalOf(card, shared)))],
  ];
}

export function outcomeText(loop: Loop): string {
  const kept = keptAttempts(loop);
  const verified = kept.filter(({ ruling }) => ruling === 'verified').length;
  const unverified = kept.length - verified;
  if (kept.length === 0) return t('Nothing was kept, and the text is as it was.', '没有保留任何改动，文本保持原样。');
  const gains = t(`${verified} verified gain${verified === 1 ? '' : 's'}`, `${verified} 项已验证的提升`);
  const others = t(`${unverified} unverified change${unverified === 1 ? '' : 's'}`, `${unverified} 项未经验证的改动`);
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
    'nothing-to-mend': t('Stopped: nothing that was measured is left to mend.', '已停止：已测各项都没有可改进之处。'),
    errors: t('Stopped: too many runs measured nothing.', '已停止：太多运行没有测得结果。'),
    'one-candidate': '',
  }[stoppedBy];
}

/** The cases that scored lower with the new text. One case's few runs prove nothing, but are worth a look. */
function fallenCases({ cases }: Evidence): string[] {
  const rate = ({ passed, failed, score }: Evidence['with']): number => score ?? passed / (passed + failed);
  return cases
    .filter((each) => rate(each.with) < rate(each.without))
    .map((each) => `${each.id} (${passedText(each.without)} → ${passedText(each.with)})`);
}

export function regressionText({ regression }: Loop): string | undefined {
  const evidence = regression?.evidence;
  if (!evidence) return undefined;
  if (evidence.withheld) return evidence.withheld;
  const [after, before, difference] = [passed(evidence.with), passed(evidence.without), changeText(evidence)];
  const fallen = fallenCases(evidence).join(', ');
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

export function splitText({ split, candidate }: Loop): string {
  const [learning, held] = [split.learning.length, split.heldOut.length];
  if (candidate !== undefined) return t(`Tested on ${held} case(s).`, `在 ${held} 个用例上测试。`);
  return t(
    `The editor may learn from ${learning} case(s), and never sees the ${held} that test its work.`,
    `编辑模型可从 ${learning} 个用例中学习，用于检验的 ${held} 个用例它始终看不到。`,
  );
}

/** How the author gets what was kept, where there is anything to get. */
export function wayToTake(loop: Loop): { kind: 'merge' | 'commit'; lead: string; command: string } | undefined {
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
