import type { Trace, TracedFailure, TracedLine } from '../../library/trace/trace';
import { count } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { type Content, html } from '../formats/html';
import { actionButton, badge, page, table } from '../formats/page';
import {
  answeredText,
  cureLead,
  failureHeadline,
  failuresTitle,
  lineHeader,
  noLinesText,
  partlyObservedText,
  placeText,
  scopeSentences,
  unopenedHeader,
  unopenedTitle,
} from './wording';

const title = (): string => t('What agents did', '智能体做了什么');

function lineRow(line: TracedLine): Content[] {
  const { text, observed, used, failed } = line;
  return [
    placeText(line),
    html`<code>${text}</code>`,
    badge(`${used}/${observed}`, used > 0 ? 'good' : 'neutral'),
    failed > 0 && badge(`${failed}/${used}`, 'bad'),
  ];
}

function failureCard(failure: TracedFailure, offer: Content): Content {
  const { command, error, recovery, answeredAt } = failure;
  return html`<div class="callout bad">
    <p><strong>${failureHeadline(failure)}</strong> <span class="muted">${placeText(failure)}</span></p>
    <pre>${`${command}\n${error}`}</pre>
    <p>${cureLead(failure)}</p>
    ${recovery && html`<pre>${recovery}</pre>`}
    ${answeredAt ? html`<p class="muted">${answeredText(answeredAt)}</p>` : offer}
  </div>`;
}

function findings({ lines, failures, unopened }: Trace, offer: (index: number) => Content): Content {
  const rows = lines.map(lineRow);
  const files = unopened.map(({ path, tokens }) => [path, count(tokens)]);
  return [
    failures.length > 0 &&
      html`<h3>${failuresTitle()}</h3>${failures.map((failure, index) => failureCard(failure, offer(index)))}`,
    html`<h3>${t('Commands and files', '命令和文件')}</h3>`,
    rows.length > 0 ? table(lineHeader(), rows) : html`<p>${noLinesText()}</p>`,
    files.length > 0 && html`<h3>${unopenedTitle()}</h3>${table(unopenedHeader(), files)}`,
  ];
}

/** A part of an evaluation's report, where its runs show anything. */
export function traceSection(trace: Trace): Content {
  if (trace.conversations === 0 || trace.lines.length + trace.unopened.length === 0) return undefined;
  return html`<h2>${title()}</h2>
    ${trace.partlyObserved > 0 && html`<p>${partlyObservedText(trace.partlyObserved)}</p>`}
    ${findings(trace, () => undefined)}
    ${actionButton(t('Show in SKILL.md', '在 SKILL.md 中显示'), 'trace')}`;
}

export function tracePage(trace: Trace): string {
  const offer = (index: number): Content =>
    actionButton(t('Add to the failure table', '加入失败处理表'), 'addRow', [String(index)], 'primary');
  const body = html`
    <h1>${title()}</h1>
    <p>${scopeSentences(trace).join(' ')}</p>
    <div>
      ${actionButton(t('Read the stored runs', '读取已保存的运行'), 'storedRuns')}
      ${actionButton(t('Choose logs…', '选择日志…'), 'chooseLogs')}
      ${actionButton(t("Search my agents' logs", '搜索我的智能体日志'), 'myLogs')}
    </div>
    ${trace.conversations > 0 && findings(trace, offer)}
    <p class="muted small">${t(
      'Every count is of conversations. Prose is not listed, since a log cannot show whether it was followed. Logs stay on this machine.',
      '所有计数均以会话为单位。日志无法显示正文是否被遵循，因此不列出正文。日志不会离开本机。',
    )}</p>`;
  return page({ title: `${trace.skill}: ${title()}`, body });
}
