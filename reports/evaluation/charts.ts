import type { Comparison } from '../../evaluation/statistics/compare';
import { percent, points } from '../../workspace/figures';
import type { Verdict } from '../../workspace/settings/evaluation';
import { type Html, html } from '../formats/html';
import type { Tone } from '../formats/page';
import { type Effect, effectText } from './wording';

// Positions are percentages with no viewBox, so that a chart fills any width and its text keeps its size.
const share = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;
const along = (difference: number): string => share((difference + 1) / 2);

export const CHART_STYLE = `
svg { display: block; width: 100%; overflow: visible; }
svg text { fill: var(--muted); font-size: 11px; }
svg .track { fill: var(--tint); stroke: var(--line); }
svg .fill { fill: var(--tone); }
svg .band { fill: var(--ink); opacity: 0.09; }
body[class*='high-contrast'] svg .band { opacity: 0.25; }
svg .axis { stroke: var(--line); }
svg .zero { stroke: var(--muted); stroke-dasharray: 3 3; }
svg .span { stroke: var(--tone); stroke-width: 4; stroke-linecap: round; }
svg .point { fill: var(--tone); stroke: var(--paper); stroke-width: 2; }
.rate { display: grid; grid-template-columns: 8.5em 1fr 3.6em; gap: 10px; align-items: center; margin: 4px 0; }
.plot { padding: 0 14px; }
@media (forced-colors: active) { svg .fill, svg .point { fill: CanvasText; } svg .span { stroke: CanvasText; } }
`;

export const VERDICT_TONES: Record<Verdict, Tone> = {
  helps: 'good',
  hurts: 'bad',
  'no-effect': 'neutral',
  inconclusive: 'warn',
};

/** The bar is decoration, so put it beside a figure that says the same in words. */
export function bar(fraction: number, tone: Tone): Html {
  return html`<svg class="${tone}" height="12" aria-hidden="true"><rect class="track" width="100%" height="12" rx="3"/><rect class="fill" width="${share(fraction)}" height="12" rx="3"/></svg>`;
}

/** A labelled bar from 0 to 100%. */
export function rateBar(label: string, rate: number, tone: Tone): Html {
  return html`<div class="rate"><span>${label}</span>${bar(rate, tone)}<b class="number">${percent(rate)}</b></div>`;
}

interface Plot extends Pick<Comparison, 'difference' | 'interval'> {
  /** This range is shaded on both sides of zero. */
  margin: number;
  tone: Tone;
  /** What a screen reader says in its place. */
  label: string;
  /** Leave the scale out in a table's row. */
  scale?: boolean;
}

/** A difference and its interval, on a scale from −100 to +100 points. */
export function intervalPlot({ difference, interval: [low, high], margin, tone, label, scale = true }: Plot): Html {
  const tick = (at: number): Html =>
    html`<text x="${along(at)}" y="40" text-anchor="middle">${points(at)}</text><line class="axis" x1="${along(at)}" x2="${along(at)}" y1="22" y2="27"/>`;
  return html`<div class="plot ${tone}"><svg height="${scale ? 44 : 24}" role="img" aria-label="${label}">
    <rect class="band" x="${along(-margin)}" width="${share(margin)}" height="24"/>
    <line class="axis" x1="0" x2="100%" y1="${scale ? 24 : 12}" y2="${scale ? 24 : 12}"/>
    <line class="zero" x1="50%" x2="50%" y1="0" y2="24"/>
    <line class="span" x1="${along(low)}" x2="${along(high)}" y1="12" y2="12"/>
    <circle class="point" cx="${along(difference)}" cy="12" r="7"/>
    ${scale && [-1, -0.5, 0, 0.5, 1].map(tick)}
  </svg></div>`;
}

/** The plot of a measured effect, in its verdict's colour. Nothing where the verdict is withheld. */
export function differencePlot(effect: Effect & { margin?: number }, { scale = true } = {}): Html | false {
  const tone = VERDICT_TONES[effect.verdict];
  return !effect.withheld && intervalPlot({ margin: 0, ...effect, tone, label: effectText(effect), scale });
}
