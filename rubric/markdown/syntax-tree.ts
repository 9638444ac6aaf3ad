import type { Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { remark } from 'remark';
import type { Processor } from 'unified';

function skillSyntax(this: Processor): void {
  // Matching emphasis marks takes quadratic time, and no rule needs more than to drop them.
  this.data('micromarkExtensions', [gfmTable(), { disable: { null: ['attention'] } }]);
  this.data('fromMarkdownExtensions', [gfmTableFromMarkdown()]);
}

const processor = remark().use(skillSyntax).freeze();

const tagName = String.raw`\/?(?!(?:pre|script|style)\b)[A-Za-z][\w-]*`;
const tagAlone = new RegExp(String.raw`^[ \t]*<${tagName}(?:[ \t][^<>\n]*)?\/?>(?=[ \t]*$)`, 'gm');
const tagFirst = new RegExp(String.raw`^([ \t]*)<(?=${tagName}[\s/>])`, 'gm');

/** Authors wrap instructions in tags such as `<rules>`. An agent reads on inside them, so the parser must too. */
function withoutTagBlocks(text: string): string {
  return text.replace(tagAlone, (tag) => ' '.repeat(tag.length)).replace(tagFirst, '$1‹');
}

/** A stretch of the text, parsed. Offsets in `root` count from `start`. */
export interface Tree {
  start: number;
  root: Root;
}

export function syntaxTrees(text: string, start: number): Tree[] {
  return [{ start, root: processor.parse(withoutTagBlocks(text.slice(start))) }];
}
