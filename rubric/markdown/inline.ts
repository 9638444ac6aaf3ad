import type { StateInline } from 'markdown-it';
import type { Span } from '../span';
import type { Link } from './document';
import { syntax } from './syntax';
import type { Run } from './wording';

export type WrittenLink = Pick<Link, 'start' | 'end' | 'kind' | 'target' | 'targetSpan'>;

/** What a heading, a paragraph or a cell holds. */
export interface Inline {
  runs: Run[];
  links: WrittenLink[];
  comments: Span[];
}

/** A line that ends in two spaces or a backslash, with the margin of the next. */
const hardBreak = String.raw`(?:(?<! ) {2,}|\\)[\r\n][\s>]*`;
const MARK = new RegExp(String.raw`${hardBreak}|\\.|[\x60<[]|!\[`, 'g');
const rules = syntax.inline.ruler.getRules('');

/** The target that is written at or after `from`, in a stretch of the parser's text that starts at `base`. */
export function targetAt(source: string, from: number, base: number): Pick<Link, 'target' | 'targetSpan'> {
  const start = from + source.slice(from).search(/\S|$/);
  const { ok, pos, str } = syntax.helpers.parseLinkDestination(source, start, source.length);
  const bracket = ok && source[start] === '<' ? 1 : 0;
  return { target: str, targetSpan: { start: base + start + bracket, end: base + (ok ? pos : start) - bracket } };
}

/** The parser's tokens have no offsets, so it is only asked where each construct ends. */
class InlineReader implements Inline {
  readonly runs: Run[] = [];
  readonly links: WrittenLink[] = [];
  readonly comments: Span[] = [];
  private state: StateInline | undefined;

  /** `typed` and `source` are one stretch, starting at `base`, of the true text and of the parser's. */
  constructor(
    private readonly typed: string,
    private readonly source: string,
    private readonly base: number,
  ) {}

  read(from: number, to: number): void {
    let done = from;
    for (let at = from; ; ) {
      MARK.lastIndex = at;
      const match = MARK.exec(this.typed);
      if (!match || match.index >= to) break;
      const { index: start, 0: mark } = match;
      const isBreak = /[\r\n]/.test(mark);
      const end = isBreak ? MARK.lastIndex : this.endOfConstruct(start, to);
      at = Math.max(start + 1, end);
      // The parser also steps over an escape, and over backticks that nothing closes.
      if (!isBreak && (end === start || !/^[<[!]|[^`]`/.test(this.source.slice(start, end)) || mark[0] === '\\'))
        continue;
      this.add('words', done, start);
      if (isBreak) this.add('break', start, end);
      else if (mark === '`') this.code(start, end);
      else if (mark === '<') this.angled(start, end);
      else this.link(start, end);
      done = end;
    }
    this.add('words', done, to);
  }

  private stateWithin(end: number): StateInline {
    // With no definitions at hand, `[text][name]` is read as it is typed.
    this.state ??= new syntax.inline.State(this.source, syntax, {}, []);
    this.state.posMax = end;
    return this.state;
  }

  /** `start` itself, where none starts there. */
  private endOfConstruct(start: number, limit: number): number {
    if (this.source[start] !== this.typed[start]) return start;
    const state = this.stateWithin(limit);
    state.pos = start;
    return rules.some((rule) => rule(state, true)) ? state.pos : start;
  }

  private add(kind: Run['kind'], start: number, end: number): void {
    if (start < end) this.runs.push({ kind, start: this.base + start, end: this.base + end });
  }

  private span(start: number, end: number): Span {
    return { start: this.base + start, end: this.base + end };
  }

  private code(start: number, end: number): void {
    const ticks = /^`+(?: (?=.* `+$))?/s.exec(this.typed.slice(start, end))?.[0].length ?? 1;
    this.runs.push({
      kind: 'code',
      start: this.base + start + ticks,
      end: this.base + Math.max(start + ticks, end - ticks),
    });
  }

  private angled(start: number, end: number): void {
    const inside = this.typed.slice(start + 1, end - 1);
    const isAddress = /^[a-z][a-z0-9+.-]+:\S*$/i.test(inside);
    if (inside.startsWith('!--')) this.comments.push(this.span(start, end));
    else if (isAddress || /^[^\s@]+@\S+$/.test(inside)) {
      const target = isAddress ? inside : `mailto:${inside}`;
      this.links.push({ ...this.span(start, end), kind: 'link', target, targetSpan: this.span(start + 1, end - 1) });
      this.add('words', start + 1, end - 1);
    }
    // In a skill, `<name>` is far more often a placeholder than markup.
    else this.add(/^br\b/i.test(inside) ? 'break' : 'words', start, end);
  }

  private link(start: number, end: number): void {
    const kind = this.source[start] === '!' ? 'image' : 'link';
    const labelEnd = syntax.helpers.parseLinkLabel(this.stateWithin(end), kind === 'image' ? start + 1 : start);
    const target = targetAt(this.source.slice(0, end), labelEnd + 2, this.base);
    this.links.push({ ...this.span(start, end), kind, ...target });
    if (kind === 'link') this.read(start + 1, labelEnd);
  }
}

/** Reads a stretch of `text`, which the parser sees as `source`. */
export function inlineOf(text: string, source: string, { start, end }: Span): Inline {
  const typed = text.slice(start, end);
  const reader = new InlineReader(typed, withoutQuoteMarks(source.slice(start, end)), start);
  reader.read(0, typed.length);
  return reader;
}

export function withoutQuoteMarks(lines: string): string {
  return lines.includes('>') ? lines.replace(/\n[ \t>]+/g, (margin) => margin.replaceAll('>', ' ')) : lines;
}
