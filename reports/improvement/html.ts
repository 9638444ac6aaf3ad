import { intervalText, passedText, scopeText } from '../../evaluation/results/wording';
import { changedLines } from '../../improvement/changed-lines';
import { type Attempt, type Evidence, isWorse, keptAttempts, type Loop, type Ruling } from '../../improvement/record';
import { aimOf, rulingName, rulingText, scoreRows, splitText, supportingEvidence } from '../../improvement/wording';
import { cost, moment } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { CHART_STYLE, intervalPlot } from '../evaluation/charts';
import { type Content, type Html, html } from '../formats/html';
import { actionButton, badge, page, type Tone, table } from '../formats/page';
import { ROUNDS_CHART_STYLE, roundsChart } from './rounds-chart';
import { scoreSteps } from './steps';
import { decisionName, mergeAdvice, outcomeText, regressionText, stopText } from './wording';

const TONES: Record<Ruling, Tone> = {
  verified: 'good',
  unverified: 'warn',
  'no-gain': 'neutral',
  worse: 'bad',
  unmeasured: 'warn',
  refused: 'bad',
};

const STYLE = `${CHART_STYLE}${ROUNDS_CHART_STYLE}
.overview { grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 0 32px; }
.overview tbody tr:last-child > * { font-weight: 600; }
.overview th, .overview td { padding-block: 3px; }
.card > h3 { margin-top: 0; }
details { margin-top: 6px; }
ins, del { text-decoration: none; color: var(--tone); }
`;

function changes({ current, candidate }: Attempt): Html {
  const line = (text: string): Content => {
    if (text.startsWith('+')) return html`<ins class="good">${text}</ins>\n`;
    return text.startsWith('-') ? html`<del class="bad">${text}</del>\n` : `${text}\n`;
  };
  return html`<pre tabindex="0">${changedLines(current, candidate).map(line)}</pre>`;
}

function plot(evidence: Evidence | undefined, tone: Tone): Content {
  if (!evidence || evidence.withheld) return undefined;
  return intervalPlot({ ...evidence, margin: 0, tone, label: intervalText(evidence) });
}

function fold(title: string, content: Content): Html {
  return html`<details><summary>${title}</summary>${content}</details>`;
}

function caseTable({ cases }: Evidence): Html {
  const rows = cases.map((each) => [each.id, passedText(each.without), passedText(each.with)]);
  return fold(
    t('Runs passed, by case', '各用例通过的运行'),
    table([t('Case', '用例'), t('Old', '旧'), t('New', '新')], rows),
  );
}

function attemptCard(attempt: Attempt): Html {
  const { round, ruling, commit, reason, direction, trial } = attempt;
  const tone = ruling ? TONES[ruling] : 'neutral';
  return html`<section class="card">
    <h3>${t(`Round ${round}`, `第 ${round} 轮`)} · ${aimOf(attempt)} · ${decisionName(attempt)}
      ${commit && html`<code>${commit.slice(0, 7)}</code>`} ${ruling && badge(rulingName(ruling), tone)}</h3>
    <p>${reason ?? rulingText(attempt)}</p>
    ${plot(trial?.evidence, tone)}
    <p class="muted">${supportingEvidence(attempt).join(' ')}</p>
    ${attempt.current !== attempt.candidate && fold(t('The change', '改动'), changes(attempt))}
    ${direction && fold(t("The teacher's direction", '教师给出的方向'), html`<pre tabindex="0">${direction}</pre>`)}
    ${trial?.evidence && caseTable(trial.evidence)}
  </section>`;
}

function toneOf(loop: Loop): Tone {
  if (isWorse(loop.regression?.evidence)) return 'bad';
  const kept = keptAttempts(loop);
  if (kept.length === 0) return 'neutral';
  return kept.every(({ ruling }) => ruling === 'verified') ? 'good' : 'warn';
}

function overview(loop: Loop): Content {
  const { before, after = before } = loop;
  if (!before || !after) return undefined;
  return html`<div class="columns overview">
    <section><h2>${t('Before and after', '前后对比')}</h2>
      ${table([t('Dimension', '维度'), t('Before', '之前'), t('After', '之后')], scoreRows(before, after))}</section>
    <section><h2>${t('Score by round', '各轮得分')}</h2>${roundsChart(scoreSteps(loop))}</section>
  </div>`;
}

function loopCard(loop: Loop): Html {
  const { id, skill, branch, regression, usage, startedAt, finishedAt } = loop;
  const way = mergeAdvice(loop);
  const tone = toneOf(loop);
  const rounds = html`<h2>${t('Rounds', '各轮')}</h2>${loop.attempts.map(attemptCard)}`;
  return html`<article>
    <h1>${skill.name}</h1>
    <p class="muted">${moment(startedAt)} · <code>${branch}</code></p>
    <div class="callout ${tone}">
      <p><b>${outcomeText(loop)}</b> ${stopText(loop)}</p>
      ${way && html`<p>${way.lead} <code>${way.command}</code></p>`}
      ${way?.kind === 'merge' && actionButton(t('Merge…', '合并…'), 'merge', [id], 'primary')}
      ${!finishedAt && actionButton(t('Resume', '继续'), 'resume', [id], 'primary')}
      ${actionButton(t('Export results.tsv', '导出 results.tsv'), 'export', [id])}
    </div>
    ${loop.candidate === undefined ? [overview(loop), rounds] : [rounds, overview(loop)]}
    ${regression?.evidence && html`<h2>${t('Regression run', '回归运行')}</h2><p>${regressionText(loop)}</p>${plot(regression.evidence, tone)}${caseTable(regression.evidence)}`}
    <p class="muted">${splitText(loop)} ${scopeText(loop)} ${usage.costUsd !== undefined && t(`Cost: ${cost(usage)}.`, `费用：${cost(usage)}。`)}</p>
  </article>`;
}

export function cardPage(loops: Loop[]): string {
  const title = t('Improvement', '改进结果');
  const empty = html`<p>${t('Nothing has been tried yet.', '还没有任何尝试。')}</p>`;
  const body = loops.length > 0 ? loops.map((loop, index) => [index > 0 && html`<hr>`, loopCard(loop)]) : empty;
  return page({ title, body, style: STYLE });
}
