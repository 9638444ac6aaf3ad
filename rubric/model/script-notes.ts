import { forbids } from '../instructions/speech';
import type { CodeSpan, List, Table } from '../markdown/document';
import { indexIn } from '../markdown/lookup';
import { closes } from '../words/cues';
import type { Word } from './command-line';
import type { MarkdownFile } from './markdown-files';
import type { CommandStep } from './steps';

// The flags and variables that the text gives a script outside any command.

const LEADING_NAME = /^(?:-\w, ?)?(--[A-Za-z][\w-]*|[A-Z][A-Z\d]*_[A-Z\d_]+)(?![\w*/-])/d;

/** The flag or variable that a piece of inline code starts with. */
export function leadingName({ code, content }: CodeSpan): Word | undefined {
  const [from, to] = LEADING_NAME.exec(code)?.indices?.[1] ?? [];
  if (from === undefined || to === undefined) return undefined;
  return { start: content.start + from, end: content.start + to, value: code.slice(from, to) };
}

/** The table or list in which the code heads a row or an item. */
function listingOf({ code, passage }: CodeSpan): Table | List | undefined {
  if (!passage.text.replace(/^`-\w`[,/ ]+/, '').startsWith(`\`${code}`)) return undefined;
  if (passage.row) return passage.row.cells[0] === passage ? passage.row.table : undefined;
  return passage.item?.passages[0] === passage ? passage.item.list : undefined;
}

/** The flags of each table or list of options in a file. */
export function listedFlagsIn(file: MarkdownFile): Map<Table | List, Word[]> {
  const listings = new Map<Table | List, Word[]>();
  for (const span of file.document().codeSpans) {
    const flag = span.code.startsWith('-') ? leadingName(span) : undefined;
    const listing = flag && listingOf(span);
    if (listing) listings.set(listing, [...(listings.get(listing) ?? []), flag]);
  }
  return listings;
}

/** "Add `--dry-run` to preview", in the paragraph of a command or straight under its block, with no other command near. */
export function flagsAddedTo(step: CommandStep, steps: CommandStep[]): Word[] {
  const { place } = step.line;
  const { codeSpans, passages } = step.file.document();
  const passage = 'lines' in place ? passages.find(({ start }) => start >= place.end) : place;
  if (passage?.kind !== 'paragraph' || passage.section !== place.section) return [];
  if (passage.item !== place.item) return [];
  const isRival = ({ line, script }: CommandStep): boolean =>
    (line.place === place || line.place === passage) && script !== step.script;
  if (steps.some(isRival)) return [];
  return codeSpans
    .filter((span) => span.passage === passage && span.start > step.end && span.code.startsWith('--'))
    .filter(({ start }) => {
      const before = passage.prose.slice(0, indexIn(passage, start)).replace(/[` ]+$/, '');
      return closes('passing', before) && !forbids(before);
    })
    .flatMap((span) => leadingName(span) ?? [])
    .filter(({ value }) => !steps.some(({ script, args }) => !script && args.some((word) => word.value === value)));
}
