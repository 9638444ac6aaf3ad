import { basename, dirname, join, relative, sep } from 'node:path';
import type { TextEdit } from '../rubric/finding';
import { readFrontmatter } from '../rubric/frontmatter/frontmatter';
import type { MarkdownDocument } from '../rubric/markdown/document';
import { overlapping } from '../rubric/markdown/lookup';
import { parseMarkdown } from '../rubric/markdown/parse';
import { labelEdits } from '../rubric/resources/link-label';
import {
  asLinkTarget,
  asModule,
  licenseMentions,
  mentionsIn,
  type PathMention,
  startOf,
} from '../rubric/resources/mentions';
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
function newPath(mention: PathMention, page: Page, moves: Move[]): string | undefined {
  const { written, variable, base, found, isModule } = mention;
  if (!found || !written) return undefined;
  const skillFolder = dirname(page.skillFile);
  const [origin, target] = [join(skillFolder, base), join(skillFolder, found.path)];
  const isFromPage = !variable && origin === dirname(page.path);
  const after = route(
    isFromPage ? dirname(pathAfter(moves, page.path)) : pathAfter(moves, origin),
    pathAfter(moves, target),
  );
  if (after === route(origin, target)) return undefined;
  if (isModule) return asModule(after);
  // A bare name that leaves the folder of its heading needs its whole path.
  if (!variable && !isFromPage && after.startsWith('../'))
    return route(pathAfter(moves, skillFolder), pathAfter(moves, target));
  const lead = written.startsWith('./') && !after.startsWith('../') ? './' : '';
  return lead + after + (written.endsWith('/') ? '/' : '');
}

/** A path that goes by way of the skill's name follows the skill's folder. */
function skillNameEdits(mention: PathMention, { skillFile }: Page, moves: Move[]): TextEdit[] {
  const [before = '', after = ''] = [skillFile, pathAfter(moves, skillFile)].map((path) => basename(dirname(path)));
  const { variable = '' } = mention;
  if (before === after || variable.split(/[/\\]/).at(-1) !== before) return [];
  const end = startOf(mention) + variable.length;
  return [{ start: end - before.length, end, text: after }];
}

/** In a command, a name with a space in it would become two arguments. */
function needsQuotes(mention: PathMention, path: string, { text, codeSpans }: MarkdownDocument): boolean {
  if (!/\s/.test(path) || mention.variable || /["']/.test(text.charAt(mention.start - 1))) return false;
  const [span] = overlapping(codeSpans, mention);
  return mention.form === 'block' || (span !== undefined && span.code !== mention.written);
}

/** The edits that keep a page's paths leading to the same files after some moves. */
export function mentionEdits(page: Page, moves: Move[]): TextEdit[] {
  const { text, files, skillFile } = page;
  const frontmatter = readFrontmatter(text);
  const document = parseMarkdown(text, frontmatter.bodyStart);
  const skillFolder = dirname(skillFile);
  const mentions = [
    ...(page.path === skillFile ? licenseMentions(frontmatter, text, files) : []),
    ...mentionsIn(document, files, route(skillFolder, dirname(page.path)), basename(skillFolder)),
  ];
  const pathEdits = (mention: PathMention): TextEdit[] => {
    const { start, end, form } = mention;
    const path = newPath(mention, page, moves);
    if (path === undefined) return [];
    if (form === 'link') return [...labelEdits(mention, path, document), { start, end, text: asLinkTarget(path) }];
    return [{ start, end, text: needsQuotes(mention, path, document) ? `"${path}"` : path }];
  };
  return mentions.flatMap((mention) => [...skillNameEdits(mention, page, moves), ...pathEdits(mention)]);
}
