import type { WithCopies } from '../../library/copies';
import type { LibraryFinding } from '../../library/problems';
import type { Library } from '../../library/survey';
import {
  copiesNote,
  figureHeadings,
  figuresOf,
  listingCells,
  listingHeadings,
  runnerLines,
  statusName,
  tallyOf,
} from '../../library/wording';
import { t } from '../../workspace/locale';
import { type Html, html } from '../formats/html';
import { actionButton, badge, page, table } from '../formats/page';
import { GRAPH_STYLE, graphPictures, STATUS_TONES } from './graph-picture';

/** Buttons show only in the editor, so a browser gets the same words as plain text. */
const LINK_STYLE = `body[class*='vscode-'] .outside { display: none; }
button.link { text-align: left; }`;

type PathOf = (file: string) => string;

function link(label: string, file: string, line = 1): Html {
  return html`${actionButton(label, 'open', [file, String(line)], 'link')}<span class="outside">${label}</span>`;
}

const withCode = (message: string): (string | Html)[] =>
  message.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

function findingItem({ rule, severity, message, files, line }: LibraryFinding, pathOf: PathOf): Html {
  return html`<div class="callout ${severity === 'info' ? 'accent' : 'warn'}"><p>${withCode(message)} <span class="muted">${rule}</span></p>
    ${files.map((file) => html`<div>${link(pathOf(file), file, line)}</div>`)}</div>`;
}

function skillRow(skill: WithCopies, pathOf: PathOf): (string | Html)[] {
  const { name, file, status, reason, effect, override, copies } = skill;
  const overridden = override && badge(t('admitted by override', '破例准入'), 'warn');
  const why = effect && html`<div class="muted">${reason}</div>`;
  const runners = runnerLines(skill).map((line) => html`<div class="muted small">${line}</div>`);
  return [
    html`${link(name, file)}${copies && html`<div class="muted small">${copiesNote(copies.map(pathOf))}</div>`}`,
    html`${badge(statusName(status), STATUS_TONES[status])} ${overridden}${why}${runners}`,
    ...figuresOf(skill),
  ];
}

/** The whole library as a page for the editor or a browser. */
export function libraryPage({ skills, findings, listings }: Library, pathOf: PathOf): string {
  const title = t('Skill library', '技能库');
  const pictures = graphPictures(skills);
  const legend = t(
    'An arrow leads to the skill that is used. A dashed one applies only in some circumstances; a red one closes a circle.',
    '箭头指向被使用的技能。虚线表示仅在特定情况下使用；红色表示构成循环。',
  );
  const atomic = t('Every skill is atomic: none uses another.', '所有技能都是原子技能：没有技能使用其他技能。');
  const body = html`<h1>${title}</h1><p class="muted">${tallyOf(skills)}</p>
    ${skills.some(({ status }) => status === 'stale') && actionButton(t('Evaluate Stale Skills', '评估过期的技能'), 'reevaluate', [], 'primary')}
    <h2>${t('Skills', '技能')}</h2>
    <p class="muted">${t('The score counts defects that rules can see. Only the measured effect says whether a skill helps.', '评分只统计规则能发现的缺陷。技能是否有帮助，只看实测效果。')}</p>
    ${table(
      [t('Skill', '技能'), t('Status', '状态'), ...figureHeadings()],
      skills.map((skill) => skillRow(skill, pathOf)),
    )}
    <h2>${t('Which skill uses which', '技能之间的使用关系')}</h2>
    <p class="muted">${pictures.length > 0 ? legend : atomic}</p>${pictures}
    ${findings.length > 0 && html`<h2>${t('Findings', '问题')}</h2>${findings.map((each) => findingItem(each, pathOf))}`}
    ${listings.length > 0 && html`<h2>${t("The listing, against each host's budget", '技能列表与各宿主的预算')}</h2>${table(listingHeadings(), listings.map(listingCells))}`}`;
  return page({ title, body, style: GRAPH_STYLE + LINK_STYLE });
}
