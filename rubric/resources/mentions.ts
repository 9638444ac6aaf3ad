import { decodeString } from 'micromark-util-decode-string';
import { folderNameOf } from '../frontmatter/name';
import type { CodeBlock, Link, MarkdownDocument, Passage } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { joined, type Located, locate } from './locate';
import { type PathToken, pathTokens, variableAt } from './path-tokens';

/** A place that names a relative path. Most that lead nowhere are no fault: outputs, examples, the user's files. */
export interface PathMention extends PathToken {
  form: 'link' | 'code' | 'block' | 'prose';
  /** Where it leads, from the skill's folder. */
  path: string;
  /** What is there. */
  found: Located | undefined;
  passage?: Passage;
  block?: CodeBlock;
}

const ADDRESS = /^(?:[a-z][a-z0-9+.-]*:|[/~\\?]|www\.)/i;
const WORDS_BEFORE = /^[\u4e00-\u9fff]+(?=[A-Za-z.])(?!\.\w+$)/;

const known = new WeakMap<MarkdownDocument, PathMention[]>();

/** The paths that SKILL.md names, in the order of the text. A link to a heading of its own has an empty `written`. */
export function pathMentions({ document, skill }: ParsedSkill): PathMention[] {
  const mentions = known.get(document) ?? mentionsIn(document, skill.files, '.', folderNameOf(skill));
  known.set(document, mentions);
  return mentions;
}

/** The same for any Markdown file of a skill. `folder` is the file's own, from the skill's folder. */
export function mentionsIn(
  document: MarkdownDocument,
  files: SkillFiles,
  folder: string,
  skillName?: string,
): PathMention[] {
  const { text, links, codeSpans, codeBlocks, passages } = document;
  const inLinks = links.flatMap((link) => linkMention(link, text) ?? []);
  const inWords: PathMention[] = [];
  for (const { code, content, passage } of codeSpans) {
    // Only the listing can tell a name with spaces from a command with arguments.
    const isWhole = /^[^/].* .*\.\w+$/.test(code.slice(0, 200)) && locate(files, joined(folder, code));
    const tokens = isWhole ? [{ ...content, written: code }] : pathTokens(code, content.start);
    for (const token of tokens) inWords.push(mentionOf(token, 'code', passage));
  }
  for (const passage of passages) {
    for (const token of pathTokens(text.slice(passage.start, passage.end), passage.start)) {
      const isProse = overlapping(codeSpans, token).length + overlapping(document.comments, token).length === 0;
      if (isProse) inWords.push(mentionOf(token, 'prose', passage));
    }
  }
  const inBlocks: PathMention[] = [];
  for (const block of codeBlocks) {
    for (const line of block.lines) {
      for (const token of pathTokens(line.text, line.start)) inBlocks.push(mentionOf(token, 'block', undefined, block));
    }
  }
  // A link's text only labels its target.
  const outsideLinks = inWords.filter((mention) => overlapping(links, mention).length === 0);
  return [...inLinks, ...inBlocks, ...outsideLinks]
    .map((mention) => fromInstalledFolder(mention, skillName))
    .filter((mention) => mention !== undefined)
    .map((mention) => resolved(mention, files, folder))
    .sort((a, b) => a.start - b.start);
}

/** Field by field: spreading an object and adding to it is many times slower, and there are many mentions. */
function mentionOf(token: PathToken, form: PathMention['form'], passage?: Passage, block?: CodeBlock): PathMention {
  const { start, end, written, variable, anchor } = token;
  return { start, end, written, variable, anchor, form, passage, block, path: written, found: undefined };
}

function linkMention({ target, targetSpan, passage }: Link, text: string): PathMention | undefined {
  if (!target || ADDRESS.test(target) || /^[^/]+@/.test(target)) return undefined;
  const source = text.slice(targetSpan.start, targetSpan.end);
  const prefix = variableAt(source);
  const start = targetSpan.start + (prefix?.length ?? 0);
  const written = source.slice(prefix?.length).replace(/[?#].*/s, '');
  const hash = source.indexOf('#') + 1;
  const anchor = hash
    ? { name: decoded(source.slice(hash)), start: targetSpan.start + hash, end: targetSpan.end }
    : undefined;
  return mentionOf(
    { start, end: start + written.length, written, variable: prefix?.variable, anchor },
    'link',
    passage,
  );
}

/** Encodes only what would end the target or change its meaning, so that a Chinese name stays readable. */
export function asLinkTarget(path: string): string {
  return path.replace(/[ ()<>#?%]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** A link's target without Markdown's escapes, entities or percent-encoding. */
export function decoded(target: string): string {
  const plain = target.replace(/\\(?=[()_*[\]])/g, '').replace(/&\w+;/g, decodeString);
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** `~/.claude/skills/<name>/` stands for the skill's folder as a variable does. Other paths from home are not its own. */
function fromInstalledFolder(mention: PathMention, skillName: string | undefined): PathMention | undefined {
  const { written, start, form } = mention;
  const own = `/skills/${skillName}/`;
  const at = form === 'link' ? -1 : `/${written}`.indexOf(own);
  const length = at + own.length - 1;
  if (at < 0 || length === written.length) return /^[~$]/.test(written) && form !== 'link' ? undefined : mention;
  return { ...mention, start: start + length, written: written.slice(length), variable: written.slice(0, length - 1) };
}

function resolved(mention: PathMention, files: SkillFiles, folder: string): PathMention {
  const written = mention.form === 'link' ? decoded(mention.written) : mention.written;
  // Inside a reference file, authors write paths both from that file and from the skill's folder.
  const paths = (mention.variable || folder === '.' ? ['.'] : [folder, '.']).map((base) => joined(base, written));
  for (const path of paths) {
    const found = locate(files, path);
    // A word that matches a folder in another letter case is a coincidence.
    if (found && (found.exact || found.kind === 'file' || mention.form === 'link')) return { ...mention, path, found };
  }
  const words = mention.form === 'prose' ? WORDS_BEFORE.exec(written)?.[0].length : undefined;
  if (words)
    return resolved({ ...mention, start: mention.start + words, written: written.slice(words) }, files, folder);
  return { ...mention, path: paths[0] ?? written, found: undefined };
}
