import type { Image, Link as LinkNode, PhrasingContent } from 'mdast';
import { decodeString } from 'micromark-util-decode-string';
import type { Span } from '../span';
import type { Link } from './document';
import type { Part } from './paragraph-parts';
import type { Positions } from './positions';
import type { Run } from './wording';

/** A line that ends in two spaces or a backslash, with the margin of the next. */
const HARD_BREAK = /(?:(?<! ) {2,}|\\)[\r\n][\s>]*/g;
const DESTINATION = /^([ \t]*(?:[\r\n][ \t\r\n>]*)?)(?:<((?:\\.|[^>\\])*)>|([^ \t\r\n]*))/;

/** A link's target, from the true text since the node's `url` is masked. The span starts just after `](` or `]:`. */
export function targetIn(text: string, { start, end }: Span): Pick<Link, 'target' | 'targetSpan'> {
  const [, gap = '', bracketed, bare = ''] = DESTINATION.exec(text.slice(start, end)) ?? [];
  const from = start + gap.length + (bracketed === undefined ? 0 : 1);
  const written = bracketed ?? bare;
  return { target: decodeString(written), targetSpan: { start: from, end: from + written.length } };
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
    part: Part,
  ) {
    this.text = positions.text;
    const [first, last] = [part.children[0], part.children.at(-1)];
    if (!first || !last) return;
    const { start, end } = positions.trimmed({
      start: Math.max(part.start, positions.exact(first).start),
      end: Math.min(part.end, positions.exact(last).end),
    });
    this.cursor = start;
    this.read(part.children);
    this.wordsUpTo(end);
  }

  private read(nodes: PhrasingContent[]): void {
    for (const node of nodes) {
      if (node.type === 'inlineCode' || node.type === 'html' || node.type === 'link' || node.type === 'image') {
        const span = this.positions.exact(node);
        this.wordsUpTo(span.start);
        if (node.type === 'inlineCode') this.code(span);
        else if (node.type === 'html') this.html(span);
        else this.link(node, span);
        this.cursor = span.end;
      } else if ('children' in node) this.read(node.children);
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
    const kind = node.type;
    this.cursor = start + 1;
    if (this.text[start] === '<') {
      const address = this.text.slice(start + 1, end - 1);
      const target = address.includes(':') ? address : `mailto:${address}`;
      this.links.push({ start, end, kind, target, targetSpan: { start: start + 1, end: end - 1 } });
      this.add('words', end - 1);
      return;
    }
    const last = node.type === 'link' ? node.children.at(-1) : undefined;
    const labelEnd = last
      ? this.text.indexOf('](', this.positions.exact(last).end)
      : this.text.lastIndexOf('](', end - 2);
    this.links.push({ start, end, kind, ...targetIn(this.text, { start: labelEnd + 2, end: end - 1 }) });
    if (node.type === 'image') return;
    this.read(node.children);
    this.wordsUpTo(labelEnd);
  }
}
