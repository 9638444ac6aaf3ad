import { markText } from '../../improvement/wording';
import { t } from '../../workspace/locale';
import { type Html, html } from '../formats/html';
import { type Step, scoreOf } from './steps';

const [TOP, BOTTOM, HEIGHT] = [22, 152, 192];
const GRID_STEP = 10;

export const ROUNDS_CHART_STYLE = `
.rounds .trace { stroke: var(--accent); stroke-width: 2.5; }
.rounds .tried { fill: var(--paper); stroke: var(--muted); stroke-width: 1.5; stroke-dasharray: 3 2; }
.rounds .value { fill: var(--ink); font-weight: 600; }
`;

/** The score that stood after each round. A ring shows where a reverted candidate would have put it. */
export function roundsChart(steps: Step[]): Html {
  const tried = steps.map(({ attempt }) =>
    attempt?.decision === 'reverted' && !attempt.objection ? scoreOf(attempt).points : undefined,
  );
  const values = [...steps.map(({ score }) => score.points), ...tried.filter((points) => points !== undefined)];
  const most = steps[0]?.score.outOf ?? 100;
  const least = Math.max(0, (Math.floor(Math.min(...values) / GRID_STEP) - 1) * GRID_STEP);
  const x = (index: number): string => `${(8 + (92 * (index + 0.5)) / steps.length).toFixed(1)}%`;
  const y = (points: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * (points - least)) / (most - least));
  const level = (points: number): Html =>
    html`<line class="axis" x1="28" x2="100%" y1="${y(points)}" y2="${y(points)}"/><text x="22" y="${y(points) + 4}" text-anchor="end">${points}</text>`;
  const trace = ({ score }: Step, index: number): Html | undefined => {
    const next = steps[index + 1];
    return (
      next &&
      html`<line class="trace" x1="${x(index)}" y1="${y(score.points)}" x2="${x(index + 1)}" y2="${y(next.score.points)}"/>`
    );
  };
  const marker = ({ label, score, attempt, outcome }: Step, index: number): Html => {
    const ring = tried[index];
    const isRingAbove = ring !== undefined && ring > score.points;
    const tone = attempt?.decision === 'kept' ? (attempt.ruling === 'verified' ? 'good' : 'warn') : 'accent';
    return html`<g class="${tone}">
      ${ring !== undefined && html`<circle class="tried" cx="${x(index)}" cy="${y(ring)}" r="8"/>`}
      <circle class="point" cx="${x(index)}" cy="${y(score.points)}" r="6"/>
      <text class="value" x="${x(index)}" y="${y(score.points) + (isRingAbove ? 20 : -12)}" text-anchor="middle">${score.points}</text>
      <text x="${x(index)}" y="${BOTTOM + 20}" text-anchor="middle">${label}</text>
      <text x="${x(index)}" y="${BOTTOM + 34}" text-anchor="middle">${outcome}</text>
    </g>`;
  };
  const spoken = steps.map(({ label, score }) => `${label} ${markText(score)}`).join(', ');
  const hasRing = tried.some((points) => points !== undefined);
  return html`<svg class="rounds" height="${HEIGHT}" role="img" aria-label="${spoken}">
    ${[least, most].map(level)}${steps.map(trace)}${steps.map(marker)}
  </svg>
  ${hasRing && html`<p class="muted">${t('A ring is where a reverted candidate would have put the score.', '圆环表示被回退的候选文本本会得到的分数。')}</p>`}`;
}
