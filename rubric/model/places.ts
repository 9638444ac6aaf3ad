import type { Fix, RelatedPlace, TextEdit } from '../finding';
import { MAX_FINDINGS_OF_A_RULE } from '../limits';
import type { Report } from '../rule';
import type { Span } from '../span';
import type { MarkdownFile } from './markdown-files';

export function placeIn({ path, namedAt }: MarkdownFile, { start, end }: Span): RelatedPlace {
  return namedAt ? { path, start, end } : { start, end };
}

/** Where a report goes for a fault in any of a skill's Markdown files. */
export function reportedAt(
  file: MarkdownFile,
  span: Span,
  more: RelatedPlace[] = [],
): Pick<Report, 'start' | 'end' | 'related'> {
  const { start, end } = file.namedAt ?? span;
  return { start, end, related: file.namedAt ? [{ ...placeIn(file, span), isFault: true }, ...more] : more };
}

/** A fix that edits any of a skill's Markdown files. */
export function fixIn({ path, namedAt }: MarkdownFile, title: string, edits: TextEdit[]): Fix {
  return { title, safe: false, edits, path: namedAt && path };
}

/** Things with one cause, which make one finding. */
export function groupedBy<Item>(items: Item[], causeOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(causeOf(item));
    if (group) group.push(item);
    else groups.set(causeOf(item), [item]);
  }
  return [...groups.values()];
}

/** The first of several reports in SKILL.md, with the others as its related places. Its fix makes all their edits. */
export function asOneReport(reports: [Report, ...Report[]]): Report {
  const [first, ...others] = reports;
  const fixes = (): Fix[] => {
    const best = reports.flatMap((report) => report.fixes?.()[0] ?? []);
    const edits = best.flatMap((fix) => fix.edits);
    return best[0] ? [{ ...best[0], safe: best.every(({ safe }) => safe), edits }] : [];
  };
  return {
    ...first,
    related: others.slice(0, MAX_FINDINGS_OF_A_RULE).map(({ start, end }) => ({ start, end })),
    fixes,
  };
}
