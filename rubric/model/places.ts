import type { RelatedPlace } from '../finding';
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
