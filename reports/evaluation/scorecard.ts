import { aspectName } from '../../evaluation/grading/judging/architecture';
import { runnerName } from '../../evaluation/records/wording';
import { verdictName } from '../../evaluation/results/wording';
import type { Scorecard } from '../../evaluation/studies/stored';
import type { Dimension } from '../../rubric/finding';
import { plural } from '../../rubric/plural';
import { dimensionName, type Points } from '../../rubric/score';
import { excerpt } from '../../workspace/excerpt';
import { points as signed } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { type Content, html } from '../formats/html';
import { actionButton, page, table } from '../formats/page';
import { bar } from './charts';
import { SECTION_STYLE, sectionFindings } from './sections';
import { TRIGGER_STYLE, triggerFindings } from './triggers';
import { effectText } from './wording';

type Part = Points & { stale?: boolean };

const STYLE = `${TRIGGER_STYLE}${SECTION_STYLE}
.dimensions th:nth-child(3) { width: 30%; }
.dimensions th, .dimensions td { vertical-align: middle; }
`;

function cell(part?: Part): string {
  return part
    ? `${part.points}/${part.outOf}${part.stale ? t(' (stale)', '（已过期）') : ''}`
    : t('not measured', '未测量');
}

/** `measuredBy` says how to get each part. */
export function scorecardText(
  { rules, architecture, effect, total }: Scorecard,
  measuredBy: Record<'rules' | 'architecture' | 'effect', string>,
): string {
  const aspects = architecture?.aspects ?? [];
  const rows = textTable([
    [t('Rules', '规则'), cell(rules), measuredBy.rules],
    [t('Architecture', '架构'), cell(architecture), measuredBy.architecture],
    ...aspects.map((each) => [`· ${aspectName(each.aspect)}`, cell(each), '']),
    [
      t('Measured effect', '实测效果'),
      cell(effect),
      effect ? `${verdictName(effect.verdict)}, ${signed(effect.difference)}` : measuredBy.effect,
    ],
    [t('Total', '总分'), total ? cell(total) : t('none until both are measured', '两项都测量后才有总分'), ''],
  ]);
  const remarks = aspects.flatMap(({ aspect, remarks }) =>
    remarks.map((remark) => `${aspectName(aspect)}: ${excerpt(remark, 600)}`),
  );
  return [rows, remarks.join('\n')].filter(Boolean).join('\n\n');
}

function dimensionRow(name: string, part: Part | undefined, source: Content): Content[] {
  const tone = part?.stale ? 'neutral' : part?.points === part?.outOf ? 'good' : 'warn';
  return [name, cell(part), bar(part ? part.points / part.outOf : 0, tone), html`<span class="muted">${source}</span>`];
}

function dimensionRows({ rules, architecture, effect }: Scorecard): Content[][] {
  const judged =
    architecture?.stale === false
      ? t('a panel of judges', '评审团')
      : actionButton(t('Ask a panel', '请评审团评判'), 'judge', [], 'link');
  const measured =
    effect?.stale === false
      ? `${verdictName(effect.verdict)} ${effectText(effect)}`
      : actionButton(t('Evaluate', '评估'), 'evaluate', [], 'link');
  return [
    ...Object.entries(rules.dimensions).map(([name, part]) =>
      dimensionRow(dimensionName(name as Dimension, t), part, t('rules', '规则')),
    ),
    dimensionRow(t('Architecture', '架构'), architecture, judged),
    dimensionRow(t('Measured effect', '实测效果'), effect, measured),
  ];
}

function panelFindings({ aspects, judge, panelSize }: NonNullable<Scorecard['architecture']>): Content {
  if (!aspects || !judge || !panelSize) return false;
  const rows = aspects.map((each) => [
    aspectName(each.aspect),
    cell(each),
    each.remarks.length > 0
      ? each.remarks.map((remark) => html`<blockquote>${remark}</blockquote>`)
      : t('No fault found.', '未发现问题。'),
  ]);
  const name = runnerName(judge);
  return html`<h2>${t('Architecture', '架构')}</h2>
    ${table([t('Aspect', '方面'), t('Points', '得分'), t('What the judges quoted', '评审引用的内容')], rows)}
    <p class="muted small">${t(`By the majority of ${plural(panelSize, 'judge')} (${name}).`, `由 ${panelSize} 位评审（${name}）按多数决定。`)}</p>`;
}

/** The nine dimensions, and every study of the skill that is stored. */
export function scorecardPage(skillName: string, scorecard: Scorecard): string {
  const { rules, total, architecture, sections, triggers } = scorecard;
  const title = t(`${skillName}: score`, `${skillName}：得分`);
  const none = (label: string, action: string): Content =>
    html`<p class="muted">${t('Not measured.', '未测量。')} ${actionButton(label, action, [], 'link')}</p>`;
  const partial = t(
    'from the rules alone, which list defects and forecast nothing. There is a score out of 100 once the architecture and the effect have been measured for this text.',
    '仅来自规则：它列出缺陷，不预测效果。针对当前文本测量架构和效果之后，才有百分制得分。',
  );
  const body = html`<h1>${title}</h1>
    <p class="card"><span class="figure">${cell(total ?? rules)}</span> <span class="muted">${total ? t('on all nine dimensions', '全部九个维度') : partial}</span></p>
    <div class="dimensions">${table([t('Dimension', '维度'), t('Points', '得分'), t('Share', '占比'), t('From', '来源')], dimensionRows(scorecard))}</div>
    ${architecture && panelFindings(architecture)}
    <h2>${t('What each section is worth', '各节的价值')}</h2>
    ${sections ? sectionFindings(sections) : none(t('Measure the sections', '测量各节'), 'sections')}
    <h2>${t('Trigger tests', '触发测试')}</h2>
    ${triggers ? triggerFindings(triggers) : none(t('Test the description', '测试描述'), 'triggers')}`;
  return page({ title, body, style: STYLE });
}
