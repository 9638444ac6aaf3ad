import { runnerName } from '../../evaluation/records/wording';
import type { TriggerResult } from '../../evaluation/studies/triggers';
import { plural } from '../../rubric/plural';
import { excerpt } from '../../workspace/excerpt';
import { percent } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { type Content, html } from '../formats/html';
import { badge, page, table } from '../formats/page';
import { CHART_STYLE, rateBar } from './charts';
import { staleText } from './wording';

type Query = TriggerResult['queries'][number];

const ERRORS_SHOWN = 3;

function figures({ withheld, precision, recall }: TriggerResult): string[] {
  if (withheld) {
    const cause =
      withheld === 'unfinished'
        ? t('a cap stopped it', '因达到上限而停止')
        : t('too many runs measured nothing', '太多运行没有测得结果');
    return [t(`No figures: ${cause}. Run this again to go on.`, `没有结果：${cause}。再次运行即可继续。`)];
  }
  return [
    t(
      `Precision ${percent(precision)} (of the queries that picked the skill, those that should have).`,
      `精确率 ${percent(precision)}（触发了技能的请求中，应当触发的比例）。`,
    ),
    t(
      `Recall ${percent(recall)} (of the queries that should pick it, those that did).`,
      `召回率 ${percent(recall)}（应当触发的请求中，实际触发的比例）。`,
    ),
  ];
}

function triggeredText({ triggered, runs, errored }: Query): string {
  return `${triggered}/${runs}${errored > 0 ? t(` (${errored} not measured)`, `（${errored} 次未测得）`) : ''}`;
}

function takenText({ takenBy = [] }: Query): string {
  return takenBy.map(({ name, runs }) => `${name} ×${runs}`).join(', ') || '–';
}

/** Names the rivals that took requests which were meant for the skill. */
function rivalLines({ rivals, queries }: TriggerResult): string[] {
  if (!rivals) return [];
  const lost = queries.filter(({ shouldTrigger, passed }) => shouldTrigger && passed === false);
  const names = [...new Set(lost.flatMap(({ takenBy = [] }) => takenBy.map(({ name }) => name)))].join(', ');
  const beside = t(
    `It ran beside ${plural(rivals.length, 'other skill')}.`,
    `与另外 ${rivals.length} 个技能一同测试。`,
  );
  const taken = t(
    `Requests that were meant for it went to ${names}. Say in the descriptions which skill is for what.`,
    `本应由它处理的请求被 ${names} 接走了。请在各自的 description 中写明分工。`,
  );
  return names ? [beside, taken] : [beside];
}

function errorLines({ errors }: TriggerResult): string[] {
  return errors.slice(0, ERRORS_SHOWN).map((error) => `${t('Error', '错误')}: ${excerpt(error, 300)}`);
}

function scope(result: TriggerResult): string {
  const runner = runnerName(result.runner);
  return t(
    `The result holds for these queries and this runner (${runner}).`,
    `结果仅适用于这些请求和这个运行器（${runner}）。`,
  );
}

export function triggersText(result: TriggerResult): string {
  const rows = result.queries.map((each) => [
    each.passed === undefined ? '–' : each.passed ? '✓' : '✗',
    each.shouldTrigger ? t('yes', '是') : t('no', '否'),
    triggeredText(each),
    ...(result.rivals ? [excerpt(takenText(each), 50)] : []),
    excerpt(each.query, 70),
  ]);
  const header = [
    '',
    t('Should', '应触发'),
    t('Triggered', '已触发'),
    ...(result.rivals ? [t('Taken by', '被谁接走')] : []),
    t('Query', '请求'),
  ];
  return [
    [...figures(result), ...rivalLines(result)].join('\n'),
    textTable([header, ...rows]),
    ...errorLines(result),
    scope(result),
  ].join('\n\n');
}

function queryTable(title: string, queries: Query[], fault: string): Content {
  const outcome = ({ passed }: Query): Content => {
    if (passed === undefined) return badge(t('not measured', '未测得'), 'warn');
    return passed ? badge(t('right', '正确'), 'good') : badge(fault, 'bad');
  };
  const faultsFirst = queries.toSorted((a, b) => Number(a.passed === true) - Number(b.passed === true));
  const taken = (each: Query): Content =>
    each.takenBy?.[0] && html`<p class="muted small">${t('Taken by', '被谁接走')}: ${takenText(each)}</p>`;
  const rows = faultsFirst.map((each) => [[excerpt(each.query, 600), taken(each)], triggeredText(each), outcome(each)]);
  return (
    rows.length > 0 &&
    html`<div class="queries">${table([title, t('Triggered', '已触发'), t('Result', '结果')], rows)}</div>`
  );
}

export const TRIGGER_STYLE = `${CHART_STYLE}
.queries { margin: 16px 0; }
.queries th:first-child { width: 62%; }
.queries th:nth-child(2) { width: 18%; }
`;

/** The figures and every query, for a page of their own or the scorecard. */
export function triggerFindings(result: TriggerResult & { stale?: boolean }): Content {
  const { precision, recall, queries } = result;
  const [should, shouldNot] = [true, false].map((wanted) =>
    queries.filter(({ shouldTrigger }) => shouldTrigger === wanted),
  );
  return html`${result.stale && html`<p class="callout warn">${staleText()}</p>`}
    <blockquote>${result.description}</blockquote>
    <section class="card">
      ${precision !== undefined && rateBar(t('Precision', '精确率'), precision, 'accent')}
      ${recall !== undefined && rateBar(t('Recall', '召回率'), recall, 'accent')}
      ${figures(result).map((line) => html`<p class="muted small">${line}</p>`)}
    </section>
    ${rivalLines(result).map((line) => html`<p>${line}</p>`)}
    ${errorLines(result).map((line) => html`<p class="callout warn">${line}</p>`)}
    ${queryTable(t('Should trigger', '应当触发'), should ?? [], t('missed', '漏触发'))}
    ${queryTable(t('Should not trigger', '不应触发'), shouldNot ?? [], t('false alarm', '误触发'))}
    <p class="muted small">${scope(result)}</p>`;
}

export function triggersPage(result: TriggerResult): string {
  const title = t(`${result.skillName}: trigger tests`, `${result.skillName}：触发测试`);
  return page({ title, body: html`<h1>${title}</h1>${triggerFindings(result)}`, style: TRIGGER_STYLE });
}
