import type { NotDrilled } from '../../evaluation/drills/drill';
import type { DrillOutcome } from '../../evaluation/drills/results';
import { runnerName } from '../../evaluation/records/wording';
import { clip } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { RUN_STYLE, runDetails } from '../evaluation/html-runs';
import { type Html, html } from '../formats/html';
import { actionButton, badge, page, type Tone, table } from '../formats/page';
import {
  type DrillView,
  drillOutcomeName,
  faultText,
  kindName,
  markOf,
  nothingToDrill,
  notRunYet,
  runText,
  withoutLineText,
} from './wording';

export interface DrillReport {
  /** The skill's. */
  name: string;
  views: DrillView[];
  notDrilled: NotDrilled[];
}

/** A run's own heading and buttons belong to an evaluation's report. */
const WITHOUT_BUTTONS = '.run h4, .run button { display: none; }';
const LONGEST_PROMPT = 2000;
const STATE_TONES = { passed: 'good', failed: 'bad', errored: 'warn', skipped: 'warn' } as const;
const OUTCOME_TONES: Record<DrillOutcome, Tone> = {
  followed: 'good',
  ignored: 'bad',
  notReached: 'warn',
  unmeasured: 'warn',
};

function drillCard(view: DrillView, details: ReturnType<typeof runDetails>): Html {
  const { result, runs, prompt, runner } = view;
  const { state, summary } = markOf(view);
  const line = [String(result.line)];
  const notes = [faultText(result), withoutLineText(result)].map((note) => note && html`<p>${note}</p>`);
  const rounds = runs.map(
    ({ run, outcome }) => html`<details class="round">
      <summary>${t(`Run ${run.number}`, `第 ${run.number} 次运行`)} ${badge(drillOutcomeName(outcome), OUTCOME_TONES[outcome])} <span class="muted small">${runText(run)}</span></summary>
      ${details(run)}
    </details>`,
  );
  return html`<section class="card">
    <h3>${t(`Line ${result.line}`, `第 ${result.line} 行`)} · ${kindName(result.kind)} ${badge(summary, STATE_TONES[state])}</h3>
    ${result.stale && html`<p class="callout warn">${t('The line or its script has changed since these runs.', '这些运行之后，该行或其脚本已更改。')}</p>`}
    <blockquote>${result.text}</blockquote>
    ${notes}
    <p class="muted small">${runnerName(runner)} · ${clip(prompt, LONGEST_PROMPT)}</p>
    <p>${actionButton(t('Drill again', '再次演练'), 'drill', line)} ${actionButton(t('Try without this line', '去掉该行再试'), 'withoutLine', line)} ${actionButton(t('Save as a case', '保存为用例'), 'save', line)}</p>
    ${rounds}
  </section>`;
}

export function drillsPage({ name, views, notDrilled }: DrillReport): string {
  const title = t(`${name}: drills`, `${name}：演练`);
  const details = runDetails(views.flatMap(({ runs }) => runs.map(({ run }) => run)));
  const header = [t('Line', '行'), t('Text', '内容'), t('Why not', '原因')];
  const rows = notDrilled.map(({ line, text, reason }) => [String(line), text, reason]);
  const body = html`<h1>${title}</h1>
    ${views.length + rows.length === 0 && html`<p>${nothingToDrill()}</p>`}
    ${views.map((view) => drillCard(view, details))}
    ${rows.length > 0 && html`<h2>${t('Not drilled', '未演练')}</h2>${table(header, rows)}`}
    ${notDrilled.some(({ reason }) => reason === notRunYet()) && actionButton(t('Drill this skill', '演练此技能'), 'drillAll', [], 'primary')}`;
  return page({ title, body, style: RUN_STYLE + WITHOUT_BUTTONS });
}
