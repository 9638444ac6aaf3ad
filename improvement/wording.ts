import { hasPartialCredit, intervalText } from '../evaluation/results/wording';
import { plural } from '../rubric/plural';
import { tenths } from '../rubric/score';
import { percent, points } from '../workspace/figures';
import { t } from '../workspace/locale';
import { textTable } from '../workspace/text-table';
import { isHarmlessEdit, isStructurallyBetter } from './gate/ruling';
import type { Attempt, Evidence, Loop, Trial } from './record';
import { DIMENSIONS, type Mark, measuredIn, nameOf, rulesOf, type Scorecard, totalOf } from './scorecard';

const significant = (value: number): string => String(Number(value.toPrecision(2)));

export const passCount = ({ passed, failed }: Evidence['with']): string => `${passed}/${passed + failed}`;

export function markText(mark: Mark | undefined): string {
  return mark ? `${tenths(mark.points)}/${mark.outOf}` : t('not measured', '未测量');
}

export function rulingName(attempt: Attempt): string {
  if (isHarmlessEdit(attempt)) return t('no measurable change', '无可测变化');
  return {
    verified: t('verified gain', '已验证的提升'),
    unverified: t('unverified', '未经验证'),
    'no-gain': t('no gain shown', '未见提升'),
    worse: t('worse', '变差'),
    unmeasured: t('not measured', '未测得'),
    refused: t('refused', '已拒绝'),
  }[attempt.ruling ?? 'unmeasured'];
}

export function aimOf({ by, dimension }: Attempt): string {
  return by === 'author' || !dimension ? t('Your edit', '你的修改') : nameOf(dimension);
}

export function errorAdvice(): string {
  return t('Fix the cause, and start it again.', '排除原因后，请再次启动。');
}

/** With the two scores, where the counts of passed runs do not imply them. */
export function changeText({ with: tried, without, difference }: Evidence): string {
  const size = t(`${points(difference)} points`, `${points(difference)} 个百分点`);
  if (![tried, without].some(hasPartialCredit)) return size;
  const scores = `${percent(without.score)} → ${percent(tried.score)}`;
  return t(`score ${scores}, ${size}`, `得分 ${scores}，${size}`);
}

/** The runs and the test, in one sentence with no full stop. */
function trialText({ level }: Trial, evidence: Evidence): string {
  const [after, before, difference] = [passCount(evidence.with), passCount(evidence.without), changeText(evidence)];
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
  if (isHarmlessEdit(attempt)) return t(`No measurable change: ${runs}.`, `无可测变化：${runs}。`);
  if (ruling !== 'unverified') return t(`No gain was shown: ${runs}.`, `未见提升：${runs}。`);
  return t(
    `Unverified. It scores higher and the panel prefers it, but the runs show no gain: ${runs}.`,
    `未经验证。它得分更高，评审也更喜欢，但运行未显示提升：${runs}。`,
  );
}

/** What stands beside the runs: the rules' score, the panel, and what a reader must know of the numbers. */
export function supportingEvidence(attempt: Attempt): string[] {
  const { before, after, panel, trial, ruling, files, vouchedFor = [] } = attempt;
  if (!trial?.evidence) return [];
  const paths = files.map(({ path }) => path).join(', ');
  const [was, is] = [before, after].map((card) => markText(totalOf(rulesOf(card))));
  const lines = [
    files.length > 0 && t(`Beside SKILL.md, it changes ${paths}.`, `除 SKILL.md 外，它还改动了 ${paths}。`),
    ...vouchedFor.map(({ caseId, path, line }) =>
      t(
        `Line ${line} of ${path} shares text with case ${caseId}, on the author's word; a pass there shows only that the agent read it.`,
        `经作者确认，${path} 第 ${line} 行与用例 ${caseId} 含有相同文字；该用例通过只能说明智能体读到了它。`,
      ),
    ),
    t(`Rules: ${was} → ${is}.`, `规则得分：${was} → ${is}。`),
    panel &&
      t(
        `Blind panel of ${panel.judges}: won ${panel.won}, tied ${panel.tied}, lost ${panel.lost}.`,
        `${panel.judges} 名评审盲评：${panel.won} 胜 ${panel.tied} 平 ${panel.lost} 负。`,
      ),
    panel?.error && t(`It could not compare every pair. ${panel.error}`, `有的答案未能比较。${panel.error}`),
    !panel &&
      ruling === 'no-gain' &&
      !isHarmlessEdit(attempt) &&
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

export function splitText({ split, candidate }: Loop): string {
  const [learning, held] = [split.learning.length, split.heldOut.length];
  if (candidate !== undefined) return t(`Tested on ${plural(held, 'case')}.`, `在 ${held} 个用例上测试。`);
  return t(
    `The editor may learn from ${plural(learning, 'case')}, and never sees the ${plural(held, 'that tests', 'that test')} its work.`,
    `编辑模型可从 ${learning} 个用例中学习，用于检验的 ${held} 个用例它始终看不到。`,
  );
}

export function baselineText(name: string, card: Scorecard): string {
  return `${t(`${name}, before any change:`, `${name}，改动之前：`)}\n${textTable(scoreRows(card))}`;
}
