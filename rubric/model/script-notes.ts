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

/** The commands in a passage and in the block straight above it. */
function stepsNear({ passage }: CodeSpan, steps: CommandStep[]): CommandStep[] {
  const { start, previous, section, item } = passage;
  return steps.filter(
    ({ line: { place } }) =>
      place === passage ||
      ('lines' in place &&
        place.leadIn === previous &&
        place.end <= start &&
        place.section === section &&
        place.item === item),
  );
}

/** "Add `--dry-run` to preview", after the commands of one script and no other. */
export function addedFlagsIn(file: MarkdownFile, steps: CommandStep[]): { word: Word; to: CommandStep }[] {
  return file.document().codeSpans.flatMap((span) => {
    const { code, passage, start } = span;
    const word = code.startsWith('--') && passage.kind === 'paragraph' ? leadingName(span) : undefined;
    const before = word ? passage.prose.slice(0, indexIn(passage, start)).replace(/[` ]+$/, '') : '';
    if (!word || !closes('passing', before) || forbids(before)) return [];
    const near = stepsNear(span, steps);
    const to = near.findLast(({ end }) => end < start);
    const isOthers = steps.some(({ script, args }) => !script && args.some(({ value }) => value === word.value));
    return to?.script && !isOthers && near.every(({ script }) => script === to.script) ? [{ word, to }] : [];
  });
}
