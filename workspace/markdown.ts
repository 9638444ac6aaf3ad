import type { RootContent, Text } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { withoutControls } from './excerpt';

const writer = unified()
  .use(remarkGfm, { tablePipeAlign: false })
  // GitHub would take the text between two dollar signs for a formula.
  .use(remarkStringify, { bullet: '-', unsafe: [{ character: '$', inConstruct: 'phrasing' }] })
  .freeze();

/** Anyone's text as a node that stays on one line, and that shows as it was written. */
export function textNode(text: string): Text {
  return { type: 'text', value: withoutControls(text).replace(/\s+/g, ' ').trim() };
}

export function toMarkdown(children: RootContent[]): string {
  return writer.stringify({ type: 'root', children }).trimEnd();
}
