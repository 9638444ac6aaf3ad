import { lineAt, linesOf, nextLineStart } from '../lines';
import type { Span } from '../span';

/** Where the frontmatter is, found as its author meant it, so that a mistyped fence is one finding. */
export interface FrontmatterBlock {
  /** The opening fence, without what stands before it. */
  open: Span;
  /** `undefined` where the author forgot it: the frontmatter then ends with its last field. */
  close: Span | undefined;
  /** The whole lines between the fences. */
  content: Span;
  /** What follows the opening dashes, such as `js`. */
  language: string;
  bodyStart: number;
}

const DASHES = '[-\\u2010-\\u2015\\uFF0D]';
/** A rich-text editor escapes the dashes as it saves Markdown. */
const ESCAPED = String.raw`\\-(?:\\?-){2,}`;
const FENCE = String.raw`(?:-{2}|[\u2014\u2013]|\uFF0D{2})${DASHES}*|${ESCAPED}`;
const OPENING_FENCE = new RegExp(String.raw`^(?:${FENCE})[ \t]*([A-Za-z]*)$`);
const CLOSING_FENCE = new RegExp(String.raw`^(?:${FENCE}|\.{3})$`);
const FIELD_LINE = /^\s*["']?[\w.$-]+["']?\s*[:：]/;
const KNOWN_FIELD_LINE = /^\s*(?:name|description)\s*[:：]/i;
/** Comments and titles that people put above the frontmatter are looked past for this many lines. */
const MAX_LINES_ABOVE = 12;

export function findFrontmatterBlock(text: string): FrontmatterBlock | undefined {
  const open = findOpeningFence(text);
  if (!open) return undefined;
  const language = OPENING_FENCE.exec(text.slice(open.start, open.end).trim())?.[1] ?? '';
  const start = nextLineStart(text, open.start);
  const close = findClosingFence(text, start, language);
  const end = close ? lineAt(text, close.start).start : endOfFields(text, start);
  if (!close && end === start) return undefined;
  return { open, close, content: { start, end }, language, bodyStart: close ? nextLineStart(text, close.end) : end };
}

/** Whether the line at an offset gives a skill's name or description. */
export function startsWithField(text: string, offset: number): boolean {
  return KNOWN_FIELD_LINE.test(text.slice(offset, lineAt(text, offset).end));
}

function withoutIndent(text: string, line: Span): Span {
  return { start: line.end - text.slice(line.start, line.end).replace(/^[\s\u200B]+/, '').length, end: line.end };
}

function findOpeningFence(text: string): Span | undefined {
  let linesAbove = 0;
  for (const line of linesOf(text, { start: 0, end: text.length })) {
    const fence = withoutIndent(text, line);
    if (fence.start === fence.end) continue;
    if (OPENING_FENCE.test(text.slice(fence.start, fence.end).trim())) {
      // Below other text, `---` is an ordinary rule unless a skill's field follows it.
      return linesAbove === 0 || startsWithField(text, nextLineStart(text, line.start)) ? fence : undefined;
    }
    if (++linesAbove > MAX_LINES_ABOVE) return undefined;
  }
  return undefined;
}

function findClosingFence(text: string, start: number, language: string): Span | undefined {
  let indentedFence: Span | undefined;
  let sawHeading = false;
  let afterBlank = false;
  for (const line of linesOf(text, { start, end: text.length })) {
    const source = text.slice(line.start, line.end).trimEnd();
    if (CLOSING_FENCE.test(source)) return line;
    // An indented fence may be text inside a block value, so it counts only where no other closes the frontmatter.
    if (CLOSING_FENCE.test(source.trimStart())) indentedFence ??= line;
    if (afterBlank && /^#{1,6} /.test(source)) sawHeading = true;
    else if (FIELD_LINE.test(source)) sawHeading = false;
    // Prose under a heading: the body has begun, and a later `---` is a rule in it.
    else if (sawHeading && !language && /^[^\s#]/.test(source)) return indentedFence;
    afterBlank = source === '';
  }
  return indentedFence;
}

/** Where a run of `key: value` lines ends. */
export function endOfFields(text: string, start: number): number {
  let end = start;
  for (const line of linesOf(text, { start, end: text.length })) {
    const source = text.slice(line.start, line.end);
    if (source.trim() === '') continue;
    if (!FIELD_LINE.test(source) && (end === start || !/^(?:\s|- )/.test(source))) break;
    if (line.start > end && /^[^\sa-z]/.test(source)) break;
    end = nextLineStart(text, line.start);
  }
  return end;
}
