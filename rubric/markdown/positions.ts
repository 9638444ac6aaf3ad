import type { Code, Nodes } from 'mdast';
import { endOfLine, lineAt, nextLineStart } from '../lines';
import type { Span } from '../span';
import type { CodeBlock } from './document';

/** Finds a chunk's nodes in the whole text. The two parsers differ on the blank space at a node's edges. */
export class Positions {
  constructor(
    readonly text: string,
    private readonly offset: number,
  ) {}

  exact({ position }: Nodes): Span {
    return { start: this.offset + (position?.start.offset ?? 0), end: this.offset + (position?.end.offset ?? 0) };
  }

  /** From the node's first mark to the end of its last line, without the line end. */
  block(node: Nodes): Span {
    const { start, end } = this.trimmed(this.exact(node));
    // The blank lines of a quote after a list's last item are no part of the list.
    const last = node.type === 'list' || node.type === 'listItem' ? node.children.at(-1) : undefined;
    if (!last) return { start, end: endOfLine(this.text, end) };
    return { start, end: (last.type === 'code' ? this.code(last) : this.block(last)).end };
  }

  /** With the pipe before it, and the last of a row also with the pipe after it. */
  cell(node: Nodes): Span {
    const { start, end } = this.exact(node);
    return { start, end: this.text[end - 1] === '\r' ? end - 1 : end };
  }

  /** Without blank space at either end. */
  trimmed({ start, end }: Span): Span {
    while (start < end && isBlank(this.text[start])) start++;
    while (start < end && isBlank(this.text[end - 1])) end--;
    return { start, end };
  }

  /** A code block with its lines. A fence that is left open runs to the end of the text. */
  code(node: Code): Pick<CodeBlock, 'start' | 'end' | 'lines' | 'unclosed'> {
    const { text } = this;
    const { start, end } = this.exact(node);
    const isFenced = text.startsWith('```', start) || text.startsWith('~~~', start);
    let next = isFenced ? nextLineStart(text, start) : start;
    const lines = (node.value ? node.value.split('\n') : []).map(({ length }) => {
      const line = lineAt(text, next);
      next = nextLineStart(text, line.end);
      // The parser saw a space in place of the carriage return.
      const from = Math.max(line.start, line.end - Math.max(0, length - (text.startsWith('\r\n', line.end) ? 1 : 0)));
      return { start: from, end: line.end, text: text.slice(from, line.end) };
    });
    const last = this.trimmed({ start, end }).end;
    if (isFenced && last > next && text[last - 1] === text[start])
      return { start, end: endOfLine(text, last), lines, unclosed: false };
    while (lines.at(-1)?.text.trim() === '') lines.pop();
    const runsToEnd = isFenced && this.trimmed({ start: last, end: text.length }).start === text.length;
    return {
      start,
      end: runsToEnd ? text.length : (lines.at(-1)?.end ?? endOfLine(text, start)),
      lines,
      unclosed: isFenced,
    };
  }
}

function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\r' || character === '\t';
}
