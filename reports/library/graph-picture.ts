import { basename, dirname } from 'node:path';
import { type EdgeLabel, Graph, type GraphLabel, graphlib, layout, type NodeLabel } from '@dagrejs/dagre';
import stringWidth from 'string-width';
import type { Status } from '../../library/status';
import type { LibrarySkill } from '../../library/survey';
import { statusName } from '../../library/wording';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { type Html, html } from '../formats/html';
import type { Tone } from '../formats/page';

export const STATUS_TONES: Record<Status, Tone> = {
  verified: 'good',
  stale: 'warn',
  harmful: 'bad',
  unverified: 'neutral',
};

export const GRAPH_STYLE = `
.graph { overflow-x: auto; }
.graph svg { display: block; }
.graph rect { fill: var(--tint); stroke: var(--tone); stroke-width: 1.5; }
.graph text { fill: var(--ink); font-size: 12px; }
.graph text.toned { fill: var(--tone); font-size: 11px; }
.graph path { fill: none; stroke: var(--tone); stroke-width: 1.25; stroke-linejoin: round; }
.graph .dashed { stroke-dasharray: 5 4; }
`;

interface Box extends NodeLabel {
  name: string;
  state: string;
  tone: Tone;
}

interface Arrow extends EdgeLabel {
  conditional: boolean;
}

type UseGraph = Graph<GraphLabel, Box, Arrow>;

const SIZE = { width: 212, height: 40 };
const SPACING: GraphLabel = { rankdir: 'LR', ranksep: 44, nodesep: 12, edgesep: 12, marginx: 2, marginy: 14 };
/** The route of a skill that uses itself, from the middle of its right side. dagre's own route does not touch the box. */
const SELF_LOOP = [
  [0, -12],
  [20, -12],
  [20, 12],
  [0, 12],
] as const;
const NAME_COLUMNS = 30;
const MISSING = 'missing:';

function useGraphOf(skills: LibrarySkill[]): UseGraph {
  const graph: UseGraph = new Graph();
  for (const { file, name, status } of skills) {
    graph.setNode(file, { ...SIZE, name, state: statusName(status), tone: STATUS_TONES[status] });
  }
  for (const skill of skills) {
    for (const { name, file, conditional } of skill.uses) {
      const id = file ?? MISSING + name;
      const unlisted: Box = file
        ? { ...SIZE, name: basename(dirname(file)), state: t('outside this list', '不在此列表中'), tone: 'neutral' }
        : { ...SIZE, name, state: t('missing', '缺失'), tone: 'bad' };
      if (!graph.hasNode(id)) graph.setNode(id, unlisted);
      graph.setEdge(skill.file, id, { conditional });
    }
  }
  return graph;
}

function arrowSvg(from: Box, to: Box, { points = [], conditional }: Arrow): Html {
  const { x = 0, y = 0 } = from;
  // The layout puts each skill to the left of those that it uses, so only an arrow that closes a cycle points back.
  const closesCycle = (to.x ?? 0) <= x;
  const route =
    from === to ? SELF_LOOP.map(([right, down]) => ({ x: x + SIZE.width / 2 + right, y: y + down })) : points;
  const [before = { x, y }, tip = before] = route.slice(-2);
  const degrees = Math.round((Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI);
  const line = route.map((point) => `${Math.round(point.x)} ${Math.round(point.y)}`).join(' L');
  return html`<g class="${closesCycle && !conditional ? 'bad' : 'neutral'}"><path class="${conditional && 'dashed'}" d="M${line}"/>
    <path d="M-6 -4 L0 0 L-6 4" transform="translate(${Math.round(tip.x)},${Math.round(tip.y)}) rotate(${degrees})"/></g>`;
}

function boxSvg(id: string, { name, state, tone, x = 0, y = 0, width, height }: Box): Html {
  const length = Math.floor((NAME_COLUMNS * name.length) / Math.max(stringWidth(name), 1));
  return html`<g class="${tone}" transform="translate(${Math.round(x - width / 2)} ${Math.round(y - height / 2)})"><title>${name}</title>
    <rect class="${id.startsWith(MISSING) && 'dashed'}" width="${width}" height="${height}" rx="6"/>
    <text x="9" y="17">${excerpt(name, length)}</text><text class="toned" x="9" y="32">${state}</text></g>`;
}

function picture(graph: UseGraph): Html {
  layout(graph.setGraph({ ...SPACING }));
  const { width = 0, height = 0 } = graph.graph();
  const uses = graph.edges().map(({ v, w }) => ({ from: graph.node(v), to: graph.node(w), arrow: graph.edge(v, w) }));
  const label = uses.map(({ from, to }) => t(`${from.name} uses ${to.name}.`, `${from.name} 使用 ${to.name}。`));
  const arrows = uses.map(({ from, to, arrow }) => arrowSvg(from, to, arrow));
  const boxes = graph.nodes().map((id) => boxSvg(id, graph.node(id)));
  return html`<div class="card graph" tabindex="0"><svg role="img" aria-label="${label.join(' ')}" width="${Math.ceil(width) + 24}" height="${Math.ceil(height)}">${arrows}${boxes}</svg></div>`;
}

/** Shows which skill uses which, in one picture for each group of connected skills. */
export function graphPictures(skills: LibrarySkill[]): Html[] {
  const graph = useGraphOf(skills);
  return graphlib.alg
    .components(graph)
    .filter(([first = '']) => graph.nodeEdges(first)?.length)
    .map((ids) => picture(graph.filterNodes((id) => ids.includes(id))));
}
