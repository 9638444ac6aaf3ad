import { dirname, join, posix, relative, sep } from 'node:path';
import type { TextEdit } from '../rubric/finding';
import { readFrontmatter } from '../rubric/frontmatter/frontmatter';
import type { MarkdownDocument } from '../rubric/markdown/document';
import { overlapping } from '../rubric/markdown/lookup';
import { parseMarkdown } from '../rubric/markdown/parse';
import { joined } from '../rubric/resources/locate';
import { asLinkTarget, decoded, mentionsIn, type PathMention } from '../rubric/resources/mentions';
import type { SkillFiles } from '../rubric/snapshot';
import { withForwardSlashes } from '../workspace/snapshot';

/** Absolute paths of a file or a folder. */
export interface Move {
  from: string;
  to: string;
}

/** A Markdown file of a skill, before anything has moved. */
export interface Page {
  path: string;
  text: string;
  skillFile: string;
  files: SkillFiles;
}

export function pathAfter(moves: Move[], path: string): string {
  const move = moves.find(({ from }) => path === from || path.startsWith(from + sep));
  return move ? move.to + path.slice(move.from.length) : path;
}

const route = (from: string, to: string): string => withForwardSlashes(relative(from, to)) || '.';

/** The new path, counted from the same place and written in the same way as the old. */
function newPath({ written, variable, form, path, found }: PathMention, page: Page, moves: Move[]): string | undefined {
  if (!found || !written) return undefined;
  const skillFolder = dirname(page.skillFile);
  const fromPage = joined(route(skillFolder, dirname(page.path)), form === 'link' ? decoded(written) : written);
  const origin = !variable && fromPage === path ? page.path : page.skillFile;
  const target = join(skillFolder, found.path);
  const after = route(dirname(pathAfter(moves, origin)), pathAfter(moves, target));
  if (after === route(dirname(origin), target)) return undefined;
  const lead = written.startsWith('./') && !after.startsWith('../') ? './' : '';
  return lead + after + (written.endsWith('/') ? '/' : '');
}

/** A link's text that only repeats its target would otherwise go on naming the old file. */
function labelEdits(mention: PathMention, path: string, { links, text }: MarkdownDocument): TextEdit[] {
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

/** In a command, a name with a space in it would become two arguments. */
function needsQuotes(mention: PathMention, path: string, { text, codeSpans }: MarkdownDocument): boolean {
  if (!/\s/.test(path) || mention.variable || /["']/.test(text.charAt(mention.start - 1))) return false;
  const [span] = overlapping(codeSpans, mention);
  return mention.form === 'block' || (span !== undefined && span.code !== mention.written);
}

/** The edits that keep a page's paths leading to the same files after some moves. */
export function mentionEdits(page: Page, moves: Move[]): TextEdit[] {
  const document = parseMarkdown(page.text, readFrontmatter(page.text).bodyStart);
  return mentionsIn(document, page.files, route(dirname(page.skillFile), dirname(page.path))).flatMap((mention) => {
    const { start, end, form } = mention;
    const path = newPath(mention, page, moves);
    if (path === undefined) return [];
    if (form === 'link') return [...labelEdits(mention, path, document), { start, end, text: asLinkTarget(path) }];
    return [{ start, end, text: needsQuotes(mention, path, document) ? `"${path}"` : path }];
  });
}
