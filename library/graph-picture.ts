import { basename, dirname } from 'node:path';
import { type Html, html } from '../evaluation/reports/html';
import type { Tone } from '../evaluation/reports/page';
import { excerpt } from '../evaluation/reports/wording';
import { t } from '../workspace/locale';
import type { Status } from './status';
import type { LibrarySkill } from './survey';
import { statusName } from './wording';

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
.graph path { fill: none; stroke: var(--tone); stroke-width: 1.25; }
.graph .dashed { stroke-dasharray: 5 4; }
`;

/** A skill or, with no label, a lane that a long arrow runs through. */
interface Box {
  label?: { name: string; state: string; tone: Tone; missing: boolean };
  arrows: { to: Box; conditional: boolean }[];
  neighbours: Set<Box>;
  column: number;
  row: number;
}

const [WIDTH, HEIGHT, ACROSS, DOWN, MARGIN] = [212, 40, 256, 52, 14];
const NAME_LENGTH = 30;

const boxOf = (label?: Box['label']): Box => ({ label, arrows: [], neighbours: new Set(), column: 0, row: 0 });

function boxesOf(skills: LibrarySkill[]): Box[] {
  const boxes = new Map(
    skills.map(({ file, name, status }) => [
      file,
      boxOf({ name, state: statusName(status), tone: STATUS_TONES[status], missing: false }),
    ]),
  );
  for (const skill of skills) {
    for (const { name, file, conditional } of skill.uses) {
      const label: Box['label'] = file
        ? {
            name: basename(dirname(file)),
            state: t('outside this list', '不在此列表中'),
            tone: 'neutral',
            missing: false,
          }
        : { name, state: t('missing', '缺失'), tone: 'bad', missing: true };
      const to = boxes.get(file ?? name) ?? boxOf(label);
      const from = boxes.get(skill.file) ?? to;
      boxes.set(file ?? name, to);
      from.arrows.push({ to, conditional });
      from.neighbours.add(to);
      to.neighbours.add(from);
    }
  }
  return [...boxes.values()].filter(({ neighbours }) => neighbours.size > 0);
}

function families(boxes: Box[]): Box[][] {
  const left = new Set(boxes);
  const found: Box[][] = [];
  for (const first of left) {
    const family = new Set([first]);
    for (const member of family) {
      left.delete(member);
      for (const neighbour of member.neighbours) family.add(neighbour);
    }
    found.push([...family]);
  }
  return found;
}

/** Each skill stands to the left of those that it uses. Only an arrow that closes a circle points back. */
function assignColumns(family: Box[]): void {
  const [seen, order] = [new Set<Box>(), [] as Box[]];
  const visit = (box: Box): void => {
    if (seen.has(box)) return;
    seen.add(box);
    for (const { to } of box.arrows) visit(to);
    order.unshift(box);
  };
  family.forEach(visit);
  for (const [index, box] of order.entries()) {
    for (const { to } of box.arrows) if (order.indexOf(to) > index) to.column = Math.max(to.column, box.column + 1);
  }
}

interface Route {
  stops: Box[];
  conditional: boolean;
}

function routesOf(family: Box[]): Route[] {
  return family.flatMap((from) =>
    from.arrows.map(({ to, conditional }) => {
      const step = Math.sign(to.column - from.column);
      const length = Math.max(0, Math.abs(to.column - from.column) - 1);
      const lanes = Array.from({ length }, (_, index) => ({ ...boxOf(), column: from.column + step * (index + 1) }));
      return { stops: [from, ...lanes, to], conditional };
    }),
  );
}

/** Puts each box level with what it is joined to in the column before, as far as there is room. */
function assignRows(routes: Route[]): Box[] {
  const all = [...new Set(routes.flatMap(({ stops }) => stops))];
  const before = (box: Box): Box[] =>
    routes.flatMap(({ stops }) => (stops.includes(box) ? stops.filter(({ column }) => column === box.column - 1) : []));
  for (let column = 0; all.some((box) => box.column === column); column++) {
    const wishes = all
      .filter((box) => box.column === column)
      .map((box) => ({ box, row: before(box).reduce((sum, { row }, _, { length }) => sum + row / length, 0) }));
    let free = 0;
    for (const { box, row } of wishes.sort((a, b) => a.row - b.row)) {
      box.row = Math.max(free, row);
      free = box.row + (box.label ? 1 : 0.75);
    }
  }
  return all;
}

const leftOf = ({ column }: Box): number => 2 + column * ACROSS;
const topOf = ({ row }: Box): number => Math.round(MARGIN + row * DOWN);

function arrow({ stops, conditional }: Route): Html {
  const [from, to] = [stops[0] as Box, stops.at(-1) as Box];
  const isForward = to.column > from.column;
  const way = isForward ? 1 : -1;
  const level = (box: Box): number => topOf(box) + HEIGHT / 2 + (isForward ? 0 : 12);
  const edge = (box: Box, side: number): number => leftOf(box) + (side > 0 ? WIDTH : 0);
  const bend = (way * (ACROSS - WIDTH)) / 2;
  const legs = stops.slice(1).map((box, index) => {
    const last = stops[index] as Box;
    const [x, y] = [edge(box, -way), level(box)];
    return `H${edge(last, way)} C${edge(last, way) + bend} ${level(last)} ${x - bend} ${y} ${x} ${y}`;
  });
  const line =
    from === to
      ? `M${edge(to, 1)} ${topOf(to) + 8} c30 0 30 24 0 24`
      : `M${edge(from, way)} ${level(from)} ${legs.join(' ')}`;
  const head = `M${edge(to, -way) - way * 6} ${level(to) - 4} l${way * 6} 4 l${-way * 6} 4`;
  return html`<g class="${isForward || conditional ? 'neutral' : 'bad'}"><path class="${conditional && 'dashed'}" d="${line}"/><path d="${head}"/></g>`;
}

function drawn(box: Box): Html | undefined {
  if (!box.label) return undefined;
  const { name, state, tone, missing } = box.label;
  const length = /\p{Script=Han}/u.test(name) ? NAME_LENGTH / 2 : NAME_LENGTH;
  return html`<g class="${tone}" transform="translate(${leftOf(box)} ${topOf(box)})"><title>${name}</title>
    <rect class="${missing && 'dashed'}" width="${WIDTH}" height="${HEIGHT}" rx="6"/>
    <text x="9" y="17">${excerpt(name, length)}</text><text class="toned" x="9" y="32">${state}</text></g>`;
}

/** Which skill uses which: a picture for each family of skills that are joined. */
export function graphPictures(skills: LibrarySkill[]): Html[] {
  return families(boxesOf(skills)).map((family) => {
    assignColumns(family);
    const routes = routesOf(family);
    const boxes = assignRows(routes);
    const width = Math.max(...boxes.map(leftOf)) + ACROSS;
    const height = Math.max(...boxes.map(topOf)) + HEIGHT + MARGIN;
    const spoken = routes.map(({ stops }) => {
      const [from, to] = [stops[0]?.label?.name, stops.at(-1)?.label?.name];
      return t(`${from} uses ${to}.`, `${from} 使用 ${to}。`);
    });
    return html`<div class="card graph" tabindex="0"><svg role="img" aria-label="${spoken.join(' ')}" width="${width}" height="${height}">${routes.map(arrow)}${boxes.map(drawn)}</svg></div>`;
  });
}
