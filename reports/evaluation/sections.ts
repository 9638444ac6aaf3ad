import { regressionsText, scopeText } from '../../evaluation/results/wording';
import type { SectionResult, SectionStudy } from '../../evaluation/studies/sections';
import { excerpt } from '../../workspace/excerpt';
import { count } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { type Content, html } from '../formats/html';
import { actionButton, badge, page, table } from '../formats/page';
import { CHART_STYLE, differencePlot, VERDICT_TONES } from './charts';
import { effectText, staleText, tallyText, verdictLabel } from './wording';

function caveats({ sections }: SectionStudy): string[] {
  const [first] = sections;
  const regressed = sections.flatMap(({ title, regressions }) =>
    regressions ? `${excerpt(title, 40)}: ${regressionsText(regressions)}` : [],
  );
  const caveat = t(
    'A section that shows no gain may serve a task that no case asks for, or repeat another section.',
    '没有显示出提升的章节，可能用于用例未涉及的任务，也可能与别的章节重复。',
  );
  return first ? [...regressed, caveat, scopeText(first)] : [];
}

export function sectionsText(study: SectionStudy): string {
  const header = t('Section|Line|Tokens|Verdict|Points|With it|Without it', '章节|行|Token|结论|百分点|保留|去掉');
  const rows = study.sections.map((each) => [
    excerpt(each.title, 40),
    String(each.line),
    count(each.tokens),
    verdictLabel(each),
    effectText(each),
    tallyText(each.with),
    tallyText(each.without),
  ]);
  return [textTable([header.split('|'), ...rows]), ...caveats(study)].join('\n\n');
}

function sectionRow(each: SectionResult): Content[] {
  const [kept, removed] = [tallyText(each.with), tallyText(each.without)];
  return [
    html`<b>${each.title}</b><br><span class="muted small">${t(`${kept} with it, ${removed} without`, `保留 ${kept}，去掉 ${removed}`)}
      <br>${actionButton(t('See the runs', '查看运行'), 'report', [each.evaluation], 'link')}</span>`,
    count(each.tokens),
    html`${badge(verdictLabel(each), VERDICT_TONES[each.verdict])}<br><span class="small">${effectText(each)}</span>`,
    differencePlot(each, { scale: false }),
  ];
}

export const SECTION_STYLE =
  '.sections th:last-child { width: 34%; text-align: center; } .sections td { vertical-align: middle; }';

/** A row for each section, for a page of their own or the scorecard. */
export function sectionFindings(study: SectionStudy & { stale?: boolean }): Content {
  const header = [
    t('Section', '章节'),
    t('Tokens', 'Token'),
    t('Points of score', '得分（百分点）'),
    t('← hurts · helps →', '← 有害 · 有帮助 →'),
  ];
  return html`${study.stale && html`<p class="callout warn">${staleText()}</p>`}
    <p>${t('The whole skill, set against the skill with one section removed.', '完整的技能与去掉某一节后的技能相比较。')}</p>
    <div class="sections">${table(header, study.sections.map(sectionRow))}</div>
    ${caveats(study).map((line) => html`<p class="muted small">${line}</p>`)}`;
}

export function sectionsPage(skillName: string, study: SectionStudy): string {
  const title = t(`${skillName}: what each section is worth`, `${skillName}：各节的价值`);
  return page({ title, body: html`<h1>${title}</h1>${sectionFindings(study)}`, style: CHART_STYLE + SECTION_STYLE });
}
