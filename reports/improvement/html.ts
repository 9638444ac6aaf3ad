import { runnerName } from '../../evaluation/records/wording';
import { intervalText, passedText, scopeText } from '../../evaluation/results/wording';
import { changedLines } from '../../improvement/changed-lines';
import { type Change, changesOf, textIn } from '../../improvement/files/changes';
import type { LoopOutcome } from '../../improvement/files/working-files';
import { type Attempt, type Evidence, isWorse, keptAttempts, type Loop, type Ruling } from '../../improvement/record';
import { rulingName, rulingText, scoreRows, splitText, supportingEvidence } from '../../improvement/wording';
import { cost, moment } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { CHART_STYLE, intervalPlot } from '../evaluation/charts';
import { type Content, type Html, html } from '../formats/html';
import { actionButton, badge, page, type Tone, table } from '../formats/page';
import { ROUNDS_CHART_STYLE, roundsChart } from './rounds-chart';
import { scoreSteps } from './steps';
import { attemptTitle, fileAction, gitAdvice, outcomeText, presenceText, regressionText, stopText } from './wording';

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

function changes({ path, before, after }: Change): Html {
  const line = (text: string): Content => {
    if (text.startsWith('+')) return html`<ins class="good">${text}</ins>\n`;
    return text.startsWith('-') ? html`<del class="bad">${text}</del>\n` : `${text}\n`;
  };
  return fold(
    t(`The change to ${path}`, `对 ${path} 的改动`),
    html`<pre tabindex="0">${changedLines(textIn(before), textIn(after)).map(line)}</pre>`,
  );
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

function attemptCard(attempt: Attempt, loop: Loop): Html {
  const { ruling, commit, reason, direction, trial } = attempt;
  const tone = ruling ? TONES[ruling] : 'neutral';
  return html`<section class="card">
    <h3>${attemptTitle(attempt, loop)}
      ${commit && html`<code>${commit.slice(0, 7)}</code>`} ${ruling && badge(rulingName(attempt), tone)}</h3>
    <p>${reason ?? rulingText(attempt)}</p>
    ${plot(trial?.evidence, tone)}
    <p class="muted">${supportingEvidence(attempt).join(' ')}</p>
    ${changesOf(attempt).map(changes)}
    ${direction && fold(t("The teacher's direction", '教师给出的方向'), html`<pre tabindex="0">${direction}</pre>`)}
    ${trial?.evidence && caseTable(trial.evidence)}
  </section>`;
}

function toneOf(loop: Loop): Tone {
  if (isWorse(loop.regression?.evidence)) return 'bad';
  const kept = keptAttempts(loop);
  if (kept.length === 0) return loop.isWorkingText && loop.attempts.at(-1)?.ruling === 'worse' ? 'bad' : 'neutral';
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

function loopCard(loop: LoopOutcome): Html {
  const { id, skill, branch, regression, usage, startedAt, finishedAt } = loop;
  const [action, way] = [fileAction(loop), gitAdvice(loop)];
  const tone = toneOf(loop);
  const runner = runnerName({ ...loop.runner, detail: undefined });
  const rounds = html`<h2>${t('Rounds', '各轮')}</h2>${loop.attempts.map((attempt) => attemptCard(attempt, loop))}`;
  return html`<article>
    <h1>${skill.name}</h1>
    <p class="muted">${moment(startedAt)} · <code>${branch}</code></p>
    <div class="callout ${tone}">
      <p><b>${outcomeText(loop)}</b> ${stopText(loop)}</p>
      ${loop.presence && html`<p>${presenceText(loop)}</p>`}
      ${action && actionButton(action.label, action.direction, [id], action.direction === 'apply' ? 'primary' : 'plain')}
      ${!finishedAt && actionButton(t(`Resume on ${runner}`, `在 ${runner} 上继续`), 'resume', [id], 'primary')}
      ${actionButton(t('Export results.tsv', '导出 results.tsv'), 'export', [id])}
      ${way && html`<p class="muted">${way.lead} <code>${way.command}</code></p>`}
    </div>
    ${loop.candidate === undefined ? [overview(loop), rounds] : [rounds, overview(loop)]}
    ${regression?.evidence && html`<h2>${t('Regression run', '回归运行')}</h2><p>${regressionText(loop)}</p>${plot(regression.evidence, tone)}${caseTable(regression.evidence)}`}
    <p class="muted">${splitText(loop)} ${scopeText(loop)} ${usage.costUsd !== undefined && t(`Cost: ${cost(usage)}.`, `费用：${cost(usage)}。`)}</p>
  </article>`;
}

export function cardPage(loops: LoopOutcome[]): string {
  const title = t('Improvement', '改进结果');
  const empty = html`<p>${t('Nothing has been tried yet.', '还没有任何尝试。')}</p>`;
  const body = loops.length > 0 ? loops.map((loop, index) => [index > 0 && html`<hr>`, loopCard(loop)]) : empty;
  return page({ title, body, style: STYLE });
}
