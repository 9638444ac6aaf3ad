import type { Image, Link as LinkNode, PhrasingContent } from 'mdast';
import type { Span } from '../span';
import type { Link } from './document';
import type { Positions } from './positions';
import type { Run } from './wording';

/** A line that ends in two spaces or a backslash, with the margin of the next. */
const HARD_BREAK = /(?:(?<! ) {2,}|\\)[\r\n][\s>]*/g;
const DESTINATION = /^([ \t]*(?:[\r\n][ \t\r\n>]*)?)(?:<((?:\\.|[^>\\])*)>|([^ \t\r\n]*))/;

/** Where a link's target is written, inside any angle brackets. `span` starts just after `](` or `]:`. */
export function targetSpanIn(text: string, { start, end }: Span): Span {
  const [, gap = '', bracketed, bare = ''] = DESTINATION.exec(text.slice(start, end)) ?? [];
  const from = start + gap.length + (bracketed === undefined ? 0 : 1);
  return { start: from, end: from + (bracketed ?? bare).length };
}

/** What a heading, a paragraph or a cell holds. All that is not code, a link or HTML is read as it was typed. */
export class InlineContent {
  readonly runs: Run[] = [];
  readonly links: Omit<Link, 'section'>[] = [];
  readonly comments: Span[] = [];
  private readonly text: string;
  /** How far the text has been read. */
  private cursor = 0;

  constructor(
    private readonly positions: Positions,
    nodes: PhrasingContent[],
  ) {
    this.text = positions.text;
    const [first, last] = [nodes[0], nodes.at(-1)];
    if (!first || !last) return;
    const { start, end } = positions.trimmed({ start: positions.exact(first).start, end: positions.exact(last).end });
    this.cursor = start;
    this.read(nodes);
    this.wordsUpTo(end);
  }

  private read(nodes: PhrasingContent[]): void {
    // A stack in place of recursion, since emphasis can nest thousands deep.
    const pending = nodes.toReversed();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.type === 'inlineCode' || node.type === 'html' || node.type === 'link' || node.type === 'image') {
        const span = this.positions.exact(node);
        this.wordsUpTo(span.start);
        if (node.type === 'inlineCode') this.code(span);
        else if (node.type === 'html') this.html(span);
        else this.link(node, span);
        this.cursor = span.end;
      } else if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
    }
  }

  private wordsUpTo(end: number): void {
    const from = this.cursor;
    const words = this.text.slice(from, end);
    for (let match = HARD_BREAK.exec(words); match; match = HARD_BREAK.exec(words)) {
      this.add('words', from + match.index);
      this.add('break', from + HARD_BREAK.lastIndex);
    }
    this.add('words', end);
  }

  private add(kind: Run['kind'], end: number): void {
    if (this.cursor < end) this.runs.push({ kind, start: this.cursor, end });
    this.cursor = end;
  }

  private code({ start, end }: Span): void {
    const ticks = /^`+(?: (?=.* `+$))?/s.exec(this.text.slice(start, end))?.[0].length ?? 1;
    this.runs.push({ kind: 'code', start: start + ticks, end: Math.max(start + ticks, end - ticks) });
  }

  private html(span: Span): void {
    const tag = this.text.slice(span.start, span.end);
    if (tag.startsWith('<!--')) this.comments.push(span);
    // In a skill, `<name>` is far more often a placeholder than markup.
    else this.add(/^<br\b/i.test(tag) ? 'break' : 'words', span.end);
  }

  private link(node: LinkNode | Image, { start, end }: Span): void {
    const link = { start, end, kind: node.type, target: node.url };
    this.cursor = start + 1;
    if (this.text[start] === '<') {
      this.links.push({ ...link, targetSpan: { start: start + 1, end: end - 1 } });
      this.add('words', end - 1);
      return;
    }
    const last = node.type === 'link' ? node.children.at(-1) : undefined;
    const labelEnd = last
      ? this.text.indexOf('](', this.positions.exact(last).end)
      : this.text.lastIndexOf('](', end - 2);
    this.links.push({ ...link, targetSpan: targetSpanIn(this.text, { start: labelEnd + 2, end: end - 1 }) });
    if (node.type === 'image') return;
    this.read(node.children);
    this.wordsUpTo(labelEnd);
  }
}
