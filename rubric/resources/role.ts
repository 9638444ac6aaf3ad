import { type Exception, isExcepted } from '../exceptions';
import { lineAt } from '../lines';
import type { CodeBlock, Passage } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import { isEntry } from './bases';
import { cues } from './cues';
import { type PathMention, startOf } from './mentions';

/**
 * What the words around a path do with it. `written`, `optional` and `foreign` (it is some project's) hold for the file
 * wherever else it is named; `incidental` holds for this one place.
 */
export type Role = 'looked-up' | 'used' | 'listed' | 'named' | 'written' | 'optional' | 'foreign' | 'incidental';

/** The sentence around a path. */
interface Words {
  isLink: boolean;
  /** All that comes before the path. */
  lead: string;
  /** The same without closed asides and the names of other files, which say nothing of this path. */
  before: string;
}

const LOOK_BACK = 200;
/** In "writes A, B and C", the verb holds for each. */
const EARLIER_FILES = /(?:□(?:, |,? (?:and|\+) | ?[、和及] ?))+$/;
/** The rest of a command that expects to fail at times. */
const HANDLED = /^[^|]{0,200}2> ?\/dev\/null\)? \|\|/;

const CAPTION = /^\s*(?:#|\/\/|--|<!--|\/\*) ?(?:file(?:name)?: )?$/i;

function lastIndex(text: string, cue: RegExp): number {
  return [...text.matchAll(cue)].at(-1)?.index ?? -1;
}

/** Where a sentence names a path without sending the agent to it. */
export const wordingExceptions: Exception<Words>[] = [
  {
    name: 'a pointer in quotes',
    example: 'Leave a pointer: "see references/details.md".',
    test: ({ lead, before }) =>
      /[“「][^”」]+$|^[^"]*(?:"[^"]*"[^"]*)*"[^"${<][^"]*$/.test(lead) ||
      /`[^`]*$/.exec(before)?.[0].search(cues.lookUp) === 1,
  },
  {
    name: 'an example',
    example: 'Use a page such as `references/schema.md`.',
    test: ({ before }) => {
      const at = lastIndex(before, cues.example);
      return at >= 0 && (at > lastIndex(before, cues.lookUp) || /[(（]/.test(before.slice(at - 1, at + 1)));
    },
  },
  {
    name: "any file of that name, or someone else's",
    example: "Run the environment's `scripts/activate.bat`.",
    test: ({ isLink, before }) => !isLink && cues.unowned.test(before),
  },
  {
    name: 'a piece of source code',
    example: "Use `import logo from './references/logo.png'` in the page.",
    test: ({ lead }) => cues.sourceCode.test(lead),
  },
  {
    name: 'a ban',
    example: 'Do not use `bash scripts/install.sh` here.',
    test: ({ before }) => cues.ban.test(before),
  },
];

function isPlanned({ block, passage }: PathMention): boolean {
  const list = block ?? passage?.row?.table ?? passage?.item?.list;
  const { prose = '', kind } = list?.leadIn ?? {};
  return (kind === 'heading' || /[:：]$/.test(prose)) && cues.plannedList.test(prose.slice(-LOOK_BACK));
}

export function roleOf(mention: PathMention, text: string): Role {
  if (mention.form === 'field') return 'looked-up';
  if (mention.isInTree) return 'listed';
  if (isPlanned(mention)) return 'incidental';
  if (mention.block) return roleInBlock(mention, mention.block, text);
  return mention.passage ? roleInPassage(mention, mention.passage) : 'named';
}

function roleInBlock(mention: PathMention, block: CodeBlock, text: string): Role {
  const line = overlapping(block.lines, mention)[0] ?? lineAt(text, mention.start);
  const from = Math.max(block.start, startOf(mention) - LOOK_BACK);
  // A line that ends in a backslash goes on in the next.
  const continued = /(.*) \\\r?\n[ \t>]*$/.exec(text.slice(from, Math.max(from, line.start)))?.[1]?.concat(' ') ?? '';
  const onLine = text.slice(Math.max(line.start, from), startOf(mention));
  const before = continued ? continued + onLine.trimStart() : onLine;
  // A listing of source code that starts with its file's name is there to be saved under it.
  const isCaption = line === block.lines[0] && !cues.shell.test(block.language) && CAPTION.test(before);
  if (isCaption || cues.write.test(before)) return 'written';
  if (/(?:\[|\btest) (?:! )?-[efrsx] ["']?$/.test(before) || HANDLED.test(text.slice(mention.end, line.end)))
    return 'optional';
  if (/^(?:markdown|md)$/.test(block.language) || /^\s*#/.test(before)) return 'incidental';
  if (mention.variable) return 'used';
  if (cues.remote.test(before)) return 'incidental';
  // Without a language, a path alone on its line is more often an entry of a listing than a command.
  const isListing = !block.language && !before.trim() && !/\.(?:sh|py|[cm]?js)$/.test(mention.written);
  return cues.shell.test(block.language) && cues.runs.test(before) && !isListing ? 'used' : 'incidental';
}

function roleInPassage(mention: PathMention, passage: Passage): Role {
  const isLink = mention.form === 'link';
  const sentence = overlapping(passage.sentences, mention)[0] ?? passage;
  const upTo = indexIn(sentence, startOf(mention));
  const lead = sentence.text.slice(Math.max(0, upTo - LOOK_BACK), upTo);
  const before = lead.replace(/[(（][^()（）]*[)）]|`[^`]*`/g, '□').replace(/[`"“「]$/, '');
  const after = sentence.text
    .slice(indexIn(sentence, mention.end))
    .slice(0, LOOK_BACK)
    .replace(/^[`"”]/, '');
  // A link says that its target is there, unless it only dresses up the name of an output.
  const isMade = isLink
    ? cues.savedAs.test(lead)
    : cues.write.test(before.replace(EARLIER_FILES, '')) || cues.made.test(after);
  if (isMade) return 'written';
  if (isExcepted(wordingExceptions, { isLink, lead, before })) return 'incidental';
  const about =
    sentence.prose.slice(upTo - lead.length, upTo).replace(cues.occasion, '') +
    sentence.prose.slice(upTo, upTo + LOOK_BACK);
  if (!isLink && cues.optional.test(about)) return 'optional';
  if (!mention.variable && cues.otherProject.test(about) && !cues.bundled.test(about)) return 'foreign';
  const lookUp = lastIndex(before, cues.lookUp);
  if (lookUp >= 0 && before.length - lookUp < 60) return 'looked-up';
  return lastIndex(before, cues.use) >= 0 ? 'used' : roleFromSurroundings(mention, passage);
}

/** A bare entry takes its meaning from its column, its list's lead-in or its heading: the nearest that has one. */
function roleFromSurroundings(mention: PathMention, passage: Passage): Role {
  const { row, item, section } = passage;
  const column = row?.table.header[row.cells.indexOf(passage)];
  const titles = [
    column?.prose,
    (row?.table ?? item?.list)?.leadIn?.prose,
    section.title,
    section.parent?.depth === 1 ? '' : section.parent?.title,
  ];
  for (const title of titles) {
    if (title && cues.shippedList.test(title)) return 'listed';
    if (title && cues.madeList.test(title) && mention.form !== 'link' && isEntry(mention, passage)) return 'written';
    if (title && cues.sampleList.test(title)) return 'incidental';
  }
  return 'named';
}
