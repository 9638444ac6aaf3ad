import type { Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { remark } from 'remark';
import type { Processor } from 'unified';
import { likelyCuts } from './chunks';
import { masked } from './masking';

function skillSyntax(this: Processor): void {
  // Matching emphasis marks takes quadratic time, and no rule needs more than to drop them.
  this.data('micromarkExtensions', [gfmTable(), { disable: { null: ['attention'] } }]);
  this.data('fromMarkdownExtensions', [gfmTableFromMarkdown()]);
}

const processor = remark().use(skillSyntax).freeze();

/** A stretch of the text, parsed. Offsets in `root` count from `start`. */
export interface Tree {
  start: number;
  root: Root;
}

export function parseChunk(chunk: string): Root {
  return processor.parse(masked(chunk));
}

const MAX_CACHED_CHARACTERS = 200_000;
/** Least recently used first. */
const cache = new Map<string, { chunk: string; root: Root }>();
let cachedCharacters = 0;

function cachedParse(slice: string): Root {
  let entry = cache.get(slice);
  if (entry) cache.delete(slice);
  else {
    // A slice would keep alive the whole text that it was cut from, once for every edit.
    const chunk = structuredClone(slice);
    entry = { chunk, root: parseChunk(chunk) };
    cachedCharacters += chunk.length;
  }
  cache.set(entry.chunk, entry);
  for (const oldest of cache.keys()) {
    if (cachedCharacters <= MAX_CACHED_CHARACTERS) break;
    cache.delete(oldest);
    cachedCharacters -= oldest.length;
  }
  return entry.root;
}

/** A fence that is still open takes in the chunk's last line end. An HTML block runs on to an empty line. */
function endsOpen({ children }: Root, chunk: string): boolean {
  const last = children.at(-1);
  const rest = chunk.slice(last?.position?.end.offset ?? 0);
  return rest === '' || (last?.type === 'html' && !/\n\s*\n/.test(rest));
}

/** Parsing is most of the cost of linting, so it goes by chunks, and after an edit only one of them is new. */
export function syntaxTrees(text: string, start: number): Tree[] {
  const body = text.slice(start);
  const trees: Tree[] = [];
  let [from, tried] = [0, 0];
  for (const cut of likelyCuts(body)) {
    const isLast = cut === body.length;
    // After a bad cut the chunk doubles, which keeps the whole linear.
    if (!isLast && cut - from < 2 * tried) continue;
    const chunk = body.slice(from, cut);
    const root = cachedParse(chunk);
    if (!isLast && endsOpen(root, chunk)) tried = cut - from;
    else {
      trees.push({ start: start + from, root });
      [from, tried] = [cut, 0];
    }
  }
  return trees;
}
