import { armNames, runnerName } from '../../evaluation/records/wording';
import type { EvaluationComparison } from '../../evaluation/results/compare-evaluations';
import type { CaseResult, Result } from '../../evaluation/results/result';
import { intervalText, regressionsText } from '../../evaluation/results/wording';
import { plural } from '../../rubric/plural';
import { excerpt } from '../../workspace/excerpt';
import { moment, points } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { type Html, html } from '../formats/html';
import { actionButton, badge, page, table } from '../formats/page';
import { CHART_STYLE, differencePlot, rateBar, VERDICT_TONES } from './charts';
import { effectText, hasRates, type Table, tallyText, verdictLabel } from './wording';

const STYLE =
  '.columns { grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); } .card h3 { margin-top: 0; }';

function changeText({ change }: EvaluationComparison): string {
  if (!change)
    return t('Their with-skill runs cannot be set against each other.', '两次评估的“使用技能”组无法直接比较。');
  if (change.regressions) return regressionsText(change.regressions);
  const finding = {
    helps: t('better', '更好'),
    hurts: t('worse', '更差'),
    'no-effect': t('no difference that matters', '没有实质差别'),
    inconclusive: t('too little evidence of a difference', '证据不足，看不出差别'),
  }[change.verdict];
  const size = `${points(change.difference)} (${intervalText(change)})`;
  return t(
    `With the skill, newer against older, on ${plural(change.cases.length, 'shared case')}: ${finding}, ${size}. The runs were made at different times.`,
    `使用技能时，新旧对比（${change.cases.length} 个相同用例）：${finding}，${size}。两批运行不是同时进行的。`,
  );
}

function changedText({ changed }: EvaluationComparison): string {
  const names = {
    skill: t('skill', '技能'),
    cases: t('cases', '用例'),
    runner: t('runner', '运行器'),
    judge: t('judge', '评审'),
  };
  const what = changed.map((part) => names[part]).join(', ') || t('nothing', '无');
  return t(`Changed: ${what}.`, `变化：${what}。`);
}

function caseTable({ cases }: EvaluationComparison): Table {
  const arms = (each?: CaseResult): string => (each ? `${tallyText(each.with)} : ${tallyText(each.without)}` : '–');
  const label = (id: string): string =>
    t(`Case ${excerpt(id, 30)} (with : without)`, `用例 ${excerpt(id, 30)}（使用 : 不用）`);
  return {
    header: [t('Runs passed', '通过的运行'), t('Older', '较早'), t('Newer', '较新')],
    rows: cases.map((each) => [label(each.id), arms(each.older), arms(each.newer)]),
  };
}

export function comparisonText(comparison: EvaluationComparison): string {
  const row = (label: string, cell: (result: Result) => string): string[] => [
    label,
    cell(comparison.older),
    cell(comparison.newer),
  ];
  const rows = textTable([
    row('', ({ id }) => id),
    row(t('Verdict', '结论'), verdictLabel),
    row(t('Points', '百分点'), effectText),
    row(t('Runner', '运行器'), ({ runner }) => excerpt(runnerName(runner), 40)),
    ...caseTable(comparison).rows,
  ]);
  return `${rows}\n\n${changedText(comparison)}\n${changeText(comparison)}`;
}

function side(title: string, result: Result): Html {
  const names = armNames(result.kind);
  const rates = [
    rateBar(names.with, result.with.score, 'accent'),
    rateBar(names.without, result.without.score, 'neutral'),
  ];
  return html`<section class="card">
    <h3>${title} ${badge(verdictLabel(result), VERDICT_TONES[result.verdict])} ${!result.withheld && effectText(result)}</h3>
    <p class="muted small">${moment(result.startedAt)} · ${runnerName(result.runner)}</p>
    ${hasRates(result) && rates}
    ${differencePlot(result)}
    ${result.warnings.map(({ message }) => html`<p class="callout warn small">${message}</p>`)}
    ${actionButton(t('Open its report', '打开报告'), 'report', [result.id])}
  </section>`;
}

export function comparisonPage(comparison: EvaluationComparison): string {
  const { older, newer, change } = comparison;
  const { header, rows } = caseTable(comparison);
  const title = t(`${newer.skill.name}: two evaluations`, `${newer.skill.name}：两次评估`);
  const body = html`<h1>${title}</h1>
    <p class="muted">${changedText(comparison)}</p>
    <div class="callout ${change ? VERDICT_TONES[change.verdict] : 'neutral'}"><p>${changeText(comparison)}</p>${change && differencePlot(change)}</div>
    <div class="columns">${side(t('Older', '较早'), older)}${side(t('Newer', '较新'), newer)}</div>
    ${table(header, rows)}`;
  return page({ title, body, style: CHART_STYLE + STYLE });
}
