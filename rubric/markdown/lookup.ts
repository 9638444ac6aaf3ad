import type { Span } from '../span';
import type { Section } from './document';

function firstEndingAfter(spans: readonly Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Those of `spans`, which are in order and do not nest (sentences, passages, code), that overlap `range`. */
export function overlapping<T extends Span>(spans: readonly T[], range: Span): T[] {
  const from = firstEndingAfter(spans, range.start);
  let to = from;
  while ((spans[to]?.start ?? Number.POSITIVE_INFINITY) < range.end) to++;
  return spans.slice(from, to);
}

/** A section and those around it, innermost first. */
export function ancestry(section: Section): Section[] {
  return section.parent ? [section, ...ancestry(section.parent)] : [section];
}
