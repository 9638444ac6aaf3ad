import { decodeString } from 'micromark-util-decode-string';
import type { Frontmatter } from '../frontmatter/frontmatter';
import { folderNameOf } from '../frontmatter/name';
import type { CodeBlock, Link, MarkdownDocument, Passage } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import { perSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { folderOfEntries, folderOver, isEntry, type Page, startingPoint } from './bases';
import { depthOf, foldersInTree } from './directory-tree';
import { joined, type Located, locate, shippedFiles } from './locate';
import { type PathToken, pathTokens, SIGN_OF_A_PATH, spacedTokens, variableAt } from './path-tokens';

/** A place that names a relative path. Most that lead nowhere are no fault: outputs, examples, the user's files. */
export interface PathMention extends PathToken {
  form: 'link' | 'code' | 'block' | 'prose' | 'field';
  /** The folder that `written` counts from, as a path from the skill's own. */
  base: string;
  /** Where it leads, from the skill's folder. */
  path: string;
  /** What is there. */
  found: Located | undefined;
  passage?: Passage;
  block?: CodeBlock;
  /** It is an entry of a drawing of the skill's files. */
  isInTree?: boolean;
}

const ADDRESS = /^(?:[a-z][a-z0-9+.-]*:|[/~\\?]|www\.)/i;
const SCRIPT = /\.(?:py|sh|[cm]?[jt]s)$/;
const WORDS_BEFORE = /^[\u4e00-\u9fff]+(?=[A-Za-z.])(?!\.\w+$)/;

/** A folder, then a name of several words. A command has an extension or a flag before its last word. */
const SPACED_NAME = /^(?:\.\/)?[\w-]+\/[^\s.]*[^\s./](?: [^\s./-][^\s.]*)* [^\s./-]\S*\.\w+$/;
/** In the `license` field, a file needs no extension. */
const LICENSE_FILE = /(?<=(?:^|\b[Ss]ee |\bin |见 ?)["']?(?:the )?)(?:LICEN[CS]E|COPYING)(?:-[A-Z]+)?(?![\w-]|\.\w)/;

/** The paths that SKILL.md names, in the order of the text. A link to a heading of its own has an empty `written`. */
export const pathMentions = perSkill(({ document, frontmatter, skill }): PathMention[] => [
  ...licenseMentions(frontmatter, skill.text, skill.files),
  ...mentionsIn(document, skill.files, '.', folderNameOf(skill)),
]);

export function licenseMentions(frontmatter: Frontmatter, text: string, files: SkillFiles): PathMention[] {
  const { start = 0, end = 0 } = frontmatter.field('license')?.valueSpan ?? {};
  const value = text.slice(start, end);
  const { 0: written, index = 0 } = LICENSE_FILE.exec(value) ?? {};
  const bare = written ? [{ start: start + index, end: start + index + written.length, written }] : [];
  const spaced = value.replace(/[\u4e00-\u9fff](?=[A-Z])/g, ' ');
  return [...pathTokens(spaced, start), ...bare]
    .map((token) => at(mentionOf(token, 'field'), '.', files))
    .filter(
      (mention) =>
        mention.found || /^(?![/~]).*(?:\.txt|\.md|(?:LICEN[CS]E|COPYING)(?:-[A-Z]+)?)$/.test(mention.written),
    );
}

/** The paths in the body of any Markdown file of a skill. `folder` is the file's own, from the skill's folder. */
export function mentionsIn(
  document: MarkdownDocument,
  files: SkillFiles,
  folder: string,
  skillName: string,
): PathMention[] {
  const { text, links, codeSpans, codeBlocks, passages, comments } = document;
  const page: Page = { text, files, folder, skillName };
  const read = (source: string, start: number, form: PathMention['form'], passage?: Passage, block?: CodeBlock) => {
    const words = pathTokens(source, start);
    if (words.length === 0) return [];
    const formOf = (token: PathToken) => (form === 'prose' && isHref(token, text) ? 'link' : form);
    const mentions = (tokens: PathToken[]): PathMention[] =>
      tokens.flatMap((token) => resolved(mentionOf(token, formOf(token), passage, block), page) ?? []);
    const spaced = mentions(spacedTokens(source, start, form === 'code')).filter((each) => isOneName(each, files));
    return [...spaced, ...mentions(words.filter((word) => overlapping(spaced, word).length === 0))];
  };
  const inLinks = links.flatMap((link) => linkMention(link, text) ?? []).flatMap((each) => resolved(each, page) ?? []);
  const inCode = codeSpans.flatMap(({ code, content, passage }) => read(code, content.start, 'code', passage));
  const inProse = passages
    .filter(({ start, end }) => SIGN_OF_A_PATH.test(text.slice(start, end)))
    .flatMap((passage) => read(blanked(text, passage, codeSpans), passage.start, 'prose', passage))
    .filter((mention) => overlapping(comments, mention).length === 0);
  const inBlocks = codeBlocks.flatMap((block) => {
    const tree = foldersInTree(block, files);
    return block.lines.flatMap((line) => {
      const mentions = read(line.text, line.start, 'block', undefined, block);
      const [entry, base] = [mentions[0], tree?.get(line)];
      if (!entry || !base || entry.start !== line.start + depthOf(line)) return mentions;
      return mentions.with(0, { ...at(entry, base, files), isInTree: true });
    });
  });
  // A link's text only labels its target.
  const inWords = [...inCode, ...inProse].filter((mention) => overlapping(links, mention).length === 0);
  return [...inLinks, ...inBlocks, ...inWords].sort((a, b) => a.start - b.start);
}

const isHref = ({ start, written }: PathToken, text: string): boolean =>
  text.endsWith('href=', start - 1) &&
  !ADDRESS.test(written) &&
  /(?<!\\)<a\s[^<>]*$/.test(text.slice(Math.max(0, start - 200), start));

/** A passage's source with backticks in place of its inline code, which is read by itself. */
function blanked(text: string, passage: Passage, codeSpans: MarkdownDocument['codeSpans']): string {
  let source = '';
  for (const { start, end } of overlapping(codeSpans, passage))
    source += text.slice(passage.start + source.length, start) + '`'.repeat(end - start);
  return source + text.slice(passage.start + source.length, passage.end);
}

/** Tells a name with spaces from a command with arguments. */
function isOneName({ found, written, base, variable }: PathMention, files: SkillFiles): boolean {
  if (variable?.includes(' ')) return false;
  if (found) return true;
  const [first = ''] = written.split(' ');
  return (
    SPACED_NAME.test(written) &&
    !/^(?:\.\/)?(?:scripts|bin)\/.* .*\.(?!py|sh|js)/.test(written) &&
    !locate(files, joined(base, first))
  );
}

/** Field by field: spreading an object and adding to it is many times slower, and there are many mentions. */
function mentionOf(token: PathToken, form: PathMention['form'], passage?: Passage, block?: CodeBlock): PathMention {
  const { start, end, written, variable, anchor, isModule } = token;
  return {
    start,
    end,
    written,
    variable,
    anchor,
    isModule,
    form,
    passage,
    block,
    base: '.',
    path: written,
    found: undefined,
  };
}

/** Where a mention starts, with what stands in front of it. */
export const startOf = ({ start, variable, written }: PathMention): number =>
  start - (variable ? variable.length + (written ? 1 : 0) : 0);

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

/** A Python file's path as `python -m` takes it. */
export function asModule(path: string): string {
  return path.replace(/\.py$/, '').replaceAll('/', '.');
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

/** The paths that a mention may mean, the likeliest first. */
function spellingsOf({ written, form, isModule }: PathMention): string[] {
  if (form === 'link') return [decoded(written)];
  if (isModule) return ['.py', ''].map((ending) => written.replaceAll('.', '/') + ending);
  return written.includes('\\_') ? [written.replaceAll('\\_', '_'), written] : [written];
}

function at(mention: PathMention, base: string, files: SkillFiles): PathMention {
  const paths = spellingsOf(mention).map((spelling) => joined(base, spelling));
  for (const path of paths) {
    const found = locate(files, path);
    // A word that matches a folder in another letter case is a coincidence.
    if (found && (found.exact || found.kind === 'file' || mention.form === 'link'))
      return { ...mention, base, path, found };
  }
  return { ...mention, base, path: paths[0] ?? mention.written };
}

/** `undefined` for a path that starts from a place that cannot be known. */
function resolved(mention: PathMention, page: Page): PathMention | undefined {
  const { files, folder } = page;
  const from = startingPoint(mention, page);
  if (from === 'unknown') return undefined;
  if (from) {
    const written = mention.written.slice(from.length);
    return at({ ...mention, start: mention.end - written.length, written, variable: from.variable }, from.base, files);
  }
  const beside = at(mention, folder, files);
  // Inside a reference file, authors write paths both from that file and from the skill's folder.
  const own = beside.found || folder === '.' ? beside : at(mention, '.', files);
  if (own.found) return own;
  const { form, written, start } = mention;
  if (form === 'link') return beside;
  const words = form === 'prose' ? WORDS_BEFORE.exec(written)?.[0].length : undefined;
  if (words) return resolved({ ...mention, start: start + words, written: written.slice(words) }, page);
  return inImpliedFolder(mention, files) ?? (written.startsWith('../') ? beside : own);
}

/** A bare name in a part of the text that is about one folder, or that of a shipped script. */
function inImpliedFolder(mention: PathMention, files: SkillFiles): PathMention | undefined {
  const { passage, written } = mention;
  if (!passage || written.includes('/')) return undefined;
  const isListed = isEntry(mention, passage);
  const folder = folderOver(passage, files) ?? (isListed ? folderOfEntries(passage, files) : undefined);
  const inFolder = folder ? at(mention, folder, files) : undefined;
  if (inFolder?.found) return inFolder;
  const script = SCRIPT.test(written) ? at(mention, 'scripts', files) : undefined;
  if (script?.found?.exact) return script;
  const isDeeper = (): boolean => shippedFiles(files).some((file) => file.endsWith(`/${written}`));
  return inFolder && isListed && !isDeeper() ? inFolder : undefined;
}
