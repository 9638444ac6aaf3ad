import type { Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

export interface MarkdownProcessor {
  parse(text: string): Root;
}

/** CommonMark with tables: the default, and the reference that the fast parser is tested against. */
export const remarkProcessor: MarkdownProcessor = unified()
  .use(remarkParse)
  .data('micromarkExtensions', [gfmTable()])
  .data('fromMarkdownExtensions', [gfmTableFromMarkdown()]);

let fast: MarkdownProcessor | undefined;

/** The same with Sätteri, compiled to WebAssembly, in the parser's slot. It is loaded on first use. */
export function fastProcessor(): MarkdownProcessor {
  fast ??= unified().use(require('#fast-parser').satteriParse) as unknown as MarkdownProcessor;
  return fast;
}
