import type { RootContent } from 'mdast';
import { editsAreExpected, memoize } from '../memoize';
import { fastProcessor, remarkProcessor } from './processors';

/** Top-level mdast nodes, whose positions count from `offset` in the source. */
export interface Chunk {
  offset: number;
  nodes: RootContent[];
}

/** remark-parse reads this many characters in the time that the fast parser takes to load. A long run switches then. */
const REMARK_CHARACTERS_PER_RUN = 8000;
/** What remark-parse reads in a few milliseconds. Both bounds also keep it from texts that take it quadratic time. */
const REMARK_CHARACTERS_PER_EDIT = 2000;
const BEFORE_HEADING = /(?<=\n ?\n)(?=#{1,6} )/;

let remarkCharactersLeft = REMARK_CHARACTERS_PER_RUN;
/** Once it has been loaded, there is nothing to save by the other. */
let usesFastParser = false;

function parse(text: string): RootContent[] {
  remarkCharactersLeft -= text.length;
  usesFastParser ||= remarkCharactersLeft < 0;
  return (usesFastParser ? fastProcessor() : remarkProcessor).parse(text).children;
}

/** No tree is kept once it is out of use: it is large, and each keystroke leaves one behind. */
const parseCached = memoize(0, parse);

/** Parses section by section, so that after an edit only the section that it touched is parsed again. */
function parseSections(source: string): Chunk[] {
  const sections = source.split(BEFORE_HEADING);
  const chunks: Chunk[] = [];
  for (let first = 0, count = 1, offset = 0; first < sections.length; ) {
    const text = sections.slice(first, first + count).join('');
    const isLast = first + count >= sections.length;
    // The next heading's mark tests the cut: inside a fence or a comment, it starts no node.
    const nodes = parseCached(isLast ? text : `${text}#`);
    if (isLast || nodes.at(-1)?.position?.start.offset === text.length) {
      chunks.push({ offset, nodes: isLast ? nodes : nodes.slice(0, -1) });
      [first, count, offset] = [first + count, 1, offset + text.length];
    } else count *= 2;
  }
  return chunks;
}

/** The mdast of a masked text. */
export function syntaxTree(source: string): Chunk[] {
  if (!editsAreExpected()) return [{ offset: 0, nodes: parse(source) }];
  remarkCharactersLeft = REMARK_CHARACTERS_PER_EDIT;
  return parseSections(source);
}
