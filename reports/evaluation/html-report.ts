import { gainLevelOf, levelOf, usesMidP } from '../../evaluation/planning/analyses';
import { canContinue, type Run } from '../../evaluation/records/evaluation';
import { armNames } from '../../evaluation/records/wording';
import type { Result } from '../../evaluation/results/result';
import { retryLabel } from '../../evaluation/results/retry';
import { headline, intervalText, scopeText } from '../../evaluation/results/wording';
import { keptFilesOf } from '../../evaluation/store/store';
import type { Trace } from '../../library/trace/trace';
import { moment, points } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { type Content, html } from '../formats/html';
import { actionButton, badge, page, type Tone, table } from '../formats/page';
import { traceSection } from '../trace/html';
import { CHART_STYLE, differencePlot, rateBar, VERDICT_TONES } from './charts';
import { caseCards, RUN_STYLE } from './html-runs';
import {
  armTable,
  baselineProof,
  diagnosisTitle,
  differenceText,
  earlyStopText,
  hasRates,
  judgeCostText,
  moreText,
  staleText,
  verdictLabel,
} from './wording';

const STYLE = `${CHART_STYLE}${RUN_STYLE}
.verdict { border-top: 3px solid var(--tone); }
.verdict h2 { margin: 0 0 10px; font-size: 1.15em; }
.verdict .columns { grid-template-columns: repeat(auto-fit, minmax(260px, 1fr)); gap: 10px 32px; align-items: center; }
`;

function measurement(result: Result): Content {
  if (!hasRates(result)) return html`<p>${differenceText(result)}</p>`;
  const names = armNames(result.kind);
  const rates = [
    rateBar(names.with, result.with.score, 'accent'),
    rateBar(names.without, result.without.score, 'neutral'),
  ];
  if (result.withheld) return rates;
  const least = Math.round(result.margin * 100);
  return html`<div class="columns">
    <div>
      <p><span class="figure toned">${points(result.difference)}</span> ${t('points of score', '个百分点（得分）')}</p>
      ${rates}
    </div>
    <div>
      <p>${intervalText(result)}</p>
      ${differencePlot(result)}
      <p class="muted small">${t(`Shaded: under ${least} points, too small to matter.`, `阴影：小于 ${least} 个百分点，可忽略。`)}</p>
    </div>
  </div>`;
}

function nextStep({ state, more, withheld, caveat, against, regraded }: Result, stale: boolean): Content {
  if (stale || regraded)
    return actionButton(t('Evaluate again', '重新评估'), against ? 'retry' : 'evaluate', [], 'primary');
  if (withheld || state !== 'finished') return actionButton(t('Resume', '继续'), 'resume', [], 'primary');
  if (caveat?.retry) return actionButton(retryLabel(caveat.retry), 'retry', [], 'primary');
  return more && actionButton(t('Run more', '追加运行'), 'more', [], 'primary');
}

function actions(result: Result, stale: boolean): Content {
  const standsAlone = canContinue(result.kind) && !result.shard;
  return [
    standsAlone && nextStep(result, stale),
    result.kind === 'effect' &&
      standsAlone &&
      !stale &&
      result.arms.without.reused > 0 &&
      actionButton(t('Evaluate with a fresh baseline', '用新的基线重新评估'), 'fresh'),
    actionButton(t('Export…', '导出…'), 'export'),
    standsAlone && !result.against && actionButton(t('Compare with…', '比较…'), 'compare'),
    actionButton(t('Score out of 100', '百分制得分'), 'scorecard'),
  ];
}

function callouts(title: string, remarks: { message: string }[], tone: Tone): Content {
  return (
    remarks.length > 0 &&
    html`<h2>${title}</h2>${remarks.map(({ message }) => html`<p class="callout ${tone}">${message}</p>`)}`
  );
}

function testText(result: Result): string {
  const { p, look } = result;
  const [helps, hurts, gainBar, bar] = [p.helps, p.hurts, gainLevelOf(result), levelOf(result)].map((value) =>
    Number(value.toPrecision(2)),
  );
  const name = usesMidP(result) ? 'mid-p' : 'p';
  return t(
    `Exact test, paired by case: ${name} = ${helps} for a gain, against ${gainBar}, and ${hurts} for a loss, against ${bar}. Analysis ${look} of this question.`,
    `按用例配对的精确检验：提升的 ${name} = ${helps}（阈值 ${gainBar}），下降的 ${name} = ${hurts}（阈值 ${bar}）。这是对该问题的第 ${look} 次检验。`,
  );
}

/** The whole evaluation as one file that loads nothing. `stale`: the skill or its cases have changed since. */
export function htmlReport(
  result: Result,
  runs: Run[],
  {
    stale = false,
    trace,
    filesFrom,
    regradable,
  }: { regradable?: boolean; stale?: boolean; trace?: Trace; filesFrom?: string } = {},
): string {
  const tone = VERDICT_TONES[result.verdict];
  const { header, rows } = armTable(result);
  const [more, judging, score] = [moreText(result), judgeCostText(result), result.effectScore];
  const stop = earlyStopText(result);
  const body = html`
    <h1>${result.skill.name}</h1>
    <p class="muted">${t(`Cases: ${result.cases.length} · Runs: ${runs.length}`, `用例：${result.cases.length} · 运行：${runs.length}`)} · ${moment(result.startedAt)}</p>
    ${stale && html`<p class="callout warn">${staleText()}</p>`}
    <section class="card verdict ${tone}">
      <h2>${badge(verdictLabel(result), tone)} ${headline(result)}</h2>
      ${measurement(result)}
      ${more && html`<p>${more}</p>`}
      ${stop && html`<p class="muted small">${stop}</p>`}
      <p class="muted small">${scopeText(result)}</p>
    </section>
    <div>${regradable && actionButton(t('Grade these runs again', '为这些运行重新评分'), 'regrade', [], 'primary')}${actions(result, stale)}</div>
    ${callouts(diagnosisTitle(result), result.diagnoses, 'accent')}
    ${callouts(t('Warnings', '注意'), result.warnings, 'warn')}
    <h2>${t('Cases', '用例')}</h2>
    ${caseCards(result, runs, filesFrom ? keptFilesOf(filesFrom) : undefined)}
    ${trace && traceSection(trace)}
    <h2>${t('The two arms', '两组对比')}</h2>
    ${table(header, rows)}
    ${judging && html`<p class="muted">${judging}</p>`}
    <h2>${t('Baseline and method', '基线与方法')}</h2>
    <ul>
      ${baselineProof(result).map((sentence) => html`<li>${sentence}</li>`)}
      ${hasRates(result) && !result.withheld && html`<li>${testText(result)}</li>`}
      ${score && html`<li>${t(`Measured effect earns ${score.points} of the rubric's ${score.outOf} points.`, `实测效果得 ${score.points} 分（满分 ${score.outOf} 分）。`)}</li>`}
    </ul>
    <p class="muted small">Skillgauge · ${result.id} · ${result.skill.path}</p>`;
  return page({ title: `${result.skill.name}: ${verdictLabel(result)}`, body, style: STYLE });
}
