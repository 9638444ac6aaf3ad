import type { Heading, Paragraph, PhrasingContent } from 'mdast';
import type { Span } from '../span';
import { overlapping } from './lookup';
import type { Positions } from './positions';

/** A stretch of a block, with the inline nodes that reach into it. */
export interface Part extends Span {
  children: PhrasingContent[];
}

/** A wrapped series such as `1、2、3` starts no step. */
const BEFORE_STEP = /(?<=[^\r\n])(?:\r\n?|\n)[ \t>]*(?=\d{1,2}、(?!\d))/g;

/** Markdown has no list with `1、`, so such steps on consecutive lines come as one paragraph. This cuts it at each. */
export function partsOf(node: Paragraph | Heading, positions: Positions): Part[] {
  const whole = positions.block(node);
  const source = positions.text.slice(whole.start, whole.end);
  const gaps = source.includes('、') ? [...source.matchAll(BEFORE_STEP)] : [];
  if (gaps.length === 0) return [{ start: whole.start, end: whole.end, children: node.children }];
  const placed = node.children.map((child) => ({ ...positions.exact(child), child }));
  const childrenIn = (span: Span): PhrasingContent[] => overlapping(placed, span).map(({ child }) => child);
  const spans: Span[] = [];
  let { start } = whole;
  for (const { index, 0: gap } of gaps) {
    const next = whole.start + index + gap.length;
    if (childrenIn({ start: next, end: next + 1 })[0]?.type !== 'text') continue;
    spans.push({ start, end: whole.start + index });
    start = next;
  }
  return [...spans, { start, end: whole.end }].map((span) => ({ ...span, children: childrenIn(span) }));
}
