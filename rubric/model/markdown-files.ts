import { posix } from 'node:path';
import { findFrontmatterBlock } from '../frontmatter/block';
import { MAX_LINES } from '../limits';
import type { MarkdownDocument } from '../markdown/document';
import { parseMarkdown } from '../markdown/parse';
import { memoize } from '../memoize';
import { tooDeepAt } from '../nesting';
import { perSkill } from '../parsed-skill';
import { shippedFiles } from '../resources/locate';
import type { Span } from '../span';

export const SKILL_FILE = 'SKILL.md';
const MAX_FILES = 100;
const KEPT_CHARACTERS = 100_000;

/** A Markdown file that the agent is led to read. */
export interface MarkdownFile {
  /** From the skill's folder. */
  path: string;
  text: string;
  /** Where SKILL.md first names it, or names the file or folder that leads to it. SKILL.md itself has none. */
  namedAt?: Span;
  /** Parses on the first call, so look at `text` first where few files matter. */
  document(): MarkdownDocument;
}

const parsed = memoize(KEPT_CHARACTERS, (text) => {
  const isWithinLimits = text.split('\n', MAX_LINES + 1).length <= MAX_LINES && tooDeepAt(text) === undefined;
  return isWithinLimits ? parseMarkdown(text, findFrontmatterBlock(text)?.bodyStart) : parseMarkdown('');
});

/** Where a name stands as a whole, and not as the end of a longer one. */
export function spanOfName(text: string, name: string): Span | undefined {
  for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + 1)) {
    if (!/[\w-]/.test(text[start - 1] ?? '')) return { start, end: start + name.length };
  }
  return undefined;
}

/** SKILL.md, then each Markdown file that a chain of mentions leads to, then those in a folder that it names. */
export const markdownFilesOf = perSkill(({ skill: { text, files }, document: main }): MarkdownFile[] => {
  const found: MarkdownFile[] = [{ path: SKILL_FILE, text, document: () => main }];
  const left = new Set(shippedFiles(files).filter((path) => /\.md$/i.test(path) && !/^skill\.md$/i.test(path)));
  const add = (path: string, namedAt: Span | undefined): void => {
    const text = namedAt && found.length < MAX_FILES ? files.read(path) : undefined;
    if (text === undefined) return;
    let document: MarkdownDocument | undefined;
    left.delete(path);
    found.push({ path, text, namedAt, document: () => (document ??= parsed(text)) });
  };
  for (const from of found) {
    for (const path of left) {
      const span = spanOfName(from.text, path) ?? spanOfName(from.text, posix.basename(path));
      add(path, span && (from.namedAt ?? span));
    }
  }
  for (const path of left) if (path.includes('/')) add(path, spanOfName(text, `${posix.dirname(path)}/`));
  return found;
});
