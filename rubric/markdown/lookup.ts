import type { Span } from '../span';
import type { Section, Wording } from './document';

/** The first index at which a test holds that, once true, stays so. */
function firstWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Those of `spans`, which are in order and do not nest (sentences, passages, code), that overlap `range`. */
export function overlapping<T extends Span>(spans: readonly T[], range: Span): T[] {
  const from = firstWhere(spans, ({ end }) => end > range.start);
  let to = from;
  while ((spans[to]?.start ?? Number.POSITIVE_INFINITY) < range.end) to++;
  return spans.slice(from, to);
}

/** Where a source offset stands in `wording.text`. */
export function indexIn({ offsets }: Wording, offset: number): number {
  return firstWhere(offsets, (at) => at >= offset);
}

/** The innermost section at an offset of the body. */
export function sectionAt(sections: readonly Section[], offset: number): Section {
  return sections[firstWhere(sections, ({ start }) => start > offset) - 1] as Section;
}

/** A section and those around it, innermost first. */
export function ancestry(section: Section): Section[] {
  return section.parent ? [section, ...ancestry(section.parent)] : [section];
}
