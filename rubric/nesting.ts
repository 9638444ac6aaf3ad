import { MAX_BLOCK_NESTING, MAX_INLINE_NESTING } from './limits';

const containerMark = String.raw`[ \t]{0,4}(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])`;
const onOneLine = `(?:${containerMark}){${MAX_BLOCK_NESTING + 1}}`;
const byIndent = String.raw`(?: {${MAX_BLOCK_NESTING * 2}}|\t{${MAX_BLOCK_NESTING}})[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]`;
const DEEP_CONTAINERS = new RegExp(`^(?:${onOneLine}|${byIndent})`, 'm');
/** A blank line, a bracket, or a run of emphasis marks. */
const INLINE_MARK = /\n[ \t]*\r?\n|[[\]]|[*_]+/g;

/** Where a text first nests past the limit. It is one pass, so that it can guard the parser. */
export function tooDeepAt(text: string): number | undefined {
  const containers = DEEP_CONTAINERS.exec(text);
  if (containers) return containers.index;
  if (text.split(/[[*_]/, MAX_INLINE_NESTING + 2).length <= MAX_INLINE_NESTING + 1) return undefined;
  let [brackets, emphasis] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(INLINE_MARK)) {
    if (mark === '[') brackets++;
    else if (mark === ']') brackets = Math.max(0, brackets - 1);
    else if (mark.startsWith('\n')) [brackets, emphasis] = [0, 0];
    else if (/[^\s*_([]/.test(text[index - 1] ?? '')) emphasis = Math.max(0, emphasis - mark.length);
    else if (/[\p{L}\p{N}]/u.test(text[index + mark.length] ?? '')) emphasis += mark.length;
    if (Math.max(brackets, emphasis) > MAX_INLINE_NESTING) return index;
  }
  return undefined;
}
