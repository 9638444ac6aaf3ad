import { posix } from 'node:path';
import type { TextEdit } from '../finding';
import type { MarkdownDocument } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import { decoded, type PathMention } from './mentions';

/** A link's text that only repeats its target would otherwise go on naming the old file. */
export function labelEdits(mention: PathMention, path: string, { links, text }: MarkdownDocument): TextEdit[] {
  const link = overlapping(links, mention).findLast(({ kind }) => kind === 'link');
  if (!link) return [];
  const [, lead = '', label] = /^(\[[`*]*)(.*?)[`*]*\]\(/.exec(text.slice(link.start, mention.start)) ?? [];
  const old = decoded(mention.written);
  const renamed = [path, path.replace(/^\.\//, ''), posix.basename(path)][
    [old, old.replace(/^\.\//, ''), posix.basename(old)].indexOf(label ?? '')
  ];
  const start = link.start + lead.length;
  return label && renamed ? [{ start, end: start + label.length, text: renamed }] : [];
}
