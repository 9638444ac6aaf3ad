import { slug } from 'github-slugger';
import { decodeString } from 'micromark-util-decode-string';
import { once } from '../instructions/once';
import type { SkillFiles } from '../snapshot';

const MARKED_HEADING = /^[\uFEFF \t>]{0,12}(?:#{1,6}[ \t]|<h[1-6]\b[^<>]{0,200}>)(.*)$/gm;
const UNDERLINED_HEADING = /^(\S.*)\r?\n(?:=+|-+)[ \t]*$/gm;
const EXPLICIT_ID = /(?:\b(?:id|name)=["']?|\{#)([^\s"'>}]{1,200})/g;
const MARKUP = /(`[^`]*`)|\]\([^)]*\)|<[/!]?[\w-][^<>]*>|\{#[^}]*\}/g;
const LINE_ANCHOR = /^(?:L\d+(?:-L?\d+)?|top)?$/i;

/**
 * Renderers disagree on punctuation and emoji in an anchor, and an agent minds neither, so only the words count.
 * GitHub puts `user-content-` before every id.
 */
export function anchorKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/^user-content-/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

const wordsOf = (name: string): string => `${name.toLowerCase()}-`.replace(/[^\p{L}\p{N}]+/gu, ' ');

const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? '');

/** The anchors of a Markdown text. Read by line, since parsing each linked file on every keystroke is too slow. */
export function anchorsIn(text: string): string[] {
  const headings = [...captured(text, MARKED_HEADING), ...captured(text, UNDERLINED_HEADING)];
  // In code, `<name>` is part of the title.
  const plain = headings.map((title) => decodeString(title.slice(0, 300).replace(MARKUP, '$1')).trim());
  return [...plain.map((title) => slug(title)), ...captured(text, EXPLICIT_ID)];
}

export interface Anchors {
  names: string[];
  has(name: string): boolean;
  /** Whether a heading starts with these words, which is enough for an agent though not for a browser. */
  starts(name: string): boolean;
}

export function anchorsOfText(text: string): Anchors {
  const names = anchorsIn(text);
  const keys = new Set(names.map(anchorKey));
  // A repeated heading's anchor ends in a count.
  const has = (name: string): boolean =>
    LINE_ANCHOR.test(name) || keys.has(anchorKey(name)) || keys.has(anchorKey(name.replace(/-\d+$/, '')));
  const starts = (name: string): boolean => names.some((each) => wordsOf(each).startsWith(wordsOf(name)));
  return { names, has, starts };
}

const anchorsRead = once((_: SkillFiles) => new Map<string, Anchors | undefined>());

/** `undefined` for a file that is not Markdown, or that is empty or unreadable. */
export function anchorsOfFile(path: string, files: SkillFiles): Anchors | undefined {
  const known = anchorsRead(files);
  if (!known.has(path)) {
    const text = path.endsWith('.md') ? files.read(path) : undefined;
    known.set(path, text ? anchorsOfText(text) : undefined);
  }
  return known.get(path);
}
