import type { Span } from './span';

/** Lines and columns start at 1; a column counts UTF-16 units, as editors do. */
export interface Position {
  line: number;
  column: number;
}

/** Turns offsets into positions. A byte-order mark takes no column, since editors do not show it. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  let scanned = 0;
  const lineEnd = /\r\n?|\n/g;
  return (offset) => {
    // Only as far as asked: the one finding on a huge file is at its top.
    while (scanned <= offset) {
      scanned = lineEnd.test(text) ? lineEnd.lastIndex : Number.POSITIVE_INFINITY;
      starts.push(scanned);
    }
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(1, offset - (starts[low] ?? 0) + 1) };
  };
}

const isLineEnd = (character: string | undefined): boolean => character === '\n' || character === '\r';

const REST_OF_LINE = /[^\r\n]*/y;

const isInsideCrlf = (text: string, offset: number): boolean => text[offset] === '\n' && text[offset - 1] === '\r';

/** Where the line that holds an offset ends, before its line end. */
export function endOfLine(text: string, offset: number): number {
  if (isInsideCrlf(text, offset)) return offset - 1;
  REST_OF_LINE.lastIndex = offset;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : offset;
}

/** The line that holds an offset, without its line end. */
export function lineAt(text: string, offset: number): Span {
  let start = isInsideCrlf(text, offset) ? offset - 1 : offset;
  while (start > 0 && !isLineEnd(text[start - 1])) start--;
  return { start, end: endOfLine(text, offset) };
}

/** Where the line after an offset's line starts; the text's length on the last line. */
export function nextLineStart(text: string, offset: number): number {
  const end = endOfLine(text, offset);
  return Math.min(text.length, end + (isInsideCrlf(text, end + 1) ? 2 : 1));
}

/** The lines of a stretch that starts at a line's start, without their line ends. */
export function* linesOf(text: string, within: Span): Generator<Span> {
  for (let start = within.start; start < within.end; ) {
    const end = endOfLine(text, start);
    yield { start, end: Math.min(within.end, end) };
    start = nextLineStart(text, end);
  }
}

/** The line end that a text uses. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** Where a finding about the whole file stands: the start of its first line, past any byte-order mark. */
export function firstLineOf(text: string): Span {
  const start = text.startsWith('\uFEFF') ? 1 : 0;
  const line = /^.{0,80}/u.exec(text.slice(start, start + 200))?.[0] ?? '';
  return { start, end: start + line.length };
}
