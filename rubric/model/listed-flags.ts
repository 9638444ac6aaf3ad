import type { CodeSpan, List, Table } from '../markdown/document';
import type { Word } from './command-line';
import type { MarkdownFile } from './markdown-files';

const LEADING_FLAG = /^(?:-\w, ?)?(--[A-Za-z][\w-]*)(?![\w*/-])/d;

/** The table or list in which the code heads a row or an item. */
function listingOf({ code, passage }: CodeSpan): Table | List | undefined {
  if (!passage.text.replace(/^`-\w`[,/ ]+/, '').startsWith(`\`${code}`)) return undefined;
  if (passage.row) return passage.row.cells[0] === passage ? passage.row.table : undefined;
  return passage.item?.passages[0] === passage ? passage.item.list : undefined;
}

/** The flags of each table or list of options in a file. */
export function listedFlagsIn(file: MarkdownFile): Word[][] {
  const listings = new Map<Table | List, Word[]>();
  for (const span of file.document().codeSpans) {
    const match = LEADING_FLAG.exec(span.code);
    const listing = match && listingOf(span);
    if (!listing) continue;
    const [from = 0, to = 0] = match.indices?.[1] ?? [];
    const flag = { start: span.content.start + from, end: span.content.start + to, value: match[1] ?? '' };
    listings.set(listing, [...(listings.get(listing) ?? []), flag]);
  }
  return [...listings.values()];
}
