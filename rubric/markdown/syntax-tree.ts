import type { StateBlock, Token } from 'markdown-it';
import type { Span } from '../span';
import { type Inline, inlineOf, targetAt, type WrittenLink, withoutQuoteMarks } from './inline';
import { masked } from './masking';
import { contentStart, syntax } from './syntax';

export interface Words extends Span {
  inline: Inline;
}

export interface Container extends Span {
  blocks: Block[];
}

export type Block = Span &
  (
    | { type: 'heading'; depth: number; inline: Inline }
    | { type: 'paragraph'; inline: Inline }
    | { type: 'quote'; blocks: Block[] }
    | { type: 'list'; ordered: boolean; items: Container[] }
    | { type: 'table'; rows: (Span & { cells: Words[] })[] }
    | { type: 'code'; language: string; lines: Span[] }
    | { type: 'definition'; link: WrittenLink }
    | { type: 'html' | 'rule' }
  );

/** The fields of a token that are read here, which the parser's rules fill in, and the offset that a token lacks. */
interface Node extends Pick<Token, 'type' | 'map' | 'markup' | 'info' | 'content'> {
  start: number;
  children: Node[];
}

const nodeOf = (type: string, start: number): Node => ({
  type,
  start,
  map: null,
  markup: '',
  info: '',
  content: '',
  children: [],
});

/** Takes the parser's flat tokens as a tree. Those of cells are dropped: a short row can stand for thousands. */
class NestingState extends syntax.block.State {
  readonly root: Node = nodeOf('root', 0);
  /** Where the block that is being tried starts. */
  blockStart = 0;
  private readonly open = [this.root];
  private readonly dropped = nodeOf('', 0);

  override push(type: string, _tag: string, nesting: -1 | 0 | 1): Token {
    const parent = this.open[this.level] ?? this.dropped;
    const isKept = nesting >= 0 && type !== 'inline' && parent !== this.dropped && parent.type !== 'table_open';
    const start = type === 'list_item_open' ? contentStart(this, this.line) : this.blockStart;
    const node = isKept ? nodeOf(type, start) : this.dropped;
    if (isKept) parent.children.push(node);
    this.level += nesting;
    if (nesting > 0) this.open[this.level] = node;
    return node as unknown as Token;
  }
}

syntax.block.ruler.before('table', 'note-start', (state, line) => {
  (state as NestingState).blockStart = contentStart(state, line);
  return false;
});

/** With the pipe before it, and the last also with the pipe after it. */
const CELL = /(\|?[ \t]*)((?:\\[\\|]|[^|])*)(?:\|[ \t]*$)?/g;

/** Gives nodes their exact places. */
class Placer {
  private readonly source: string;

  constructor(
    private readonly text: string,
    private readonly state: StateBlock,
  ) {
    this.source = state.src;
  }

  blocks({ children }: Node): Block[] {
    return children.map((node) => this.block(node));
  }

  private block(node: Node): Block {
    const { type, start, map } = node;
    const [first, next] = map ?? [0, 0];
    const end = this.lineEnd(next - 1);
    if (type === 'paragraph_open') return { type: 'paragraph', start, end, inline: this.inline(start, end) };
    if (type === 'heading_open') return this.heading(node, next - 1);
    if (type === 'blockquote_open') return { type: 'quote', start, end, blocks: this.blocks(node) };
    if (type === 'fence' || type === 'code_block') return this.code(node, first, next);
    if (type === 'table_open') return { type: 'table', start, end, rows: this.rows(start, first, next) };
    if (type === 'reference_definition') return { type: 'definition', start, end, link: this.definition(start, end) };
    if (type === 'html_block' || type === 'hr') return { type: type === 'hr' ? 'rule' : 'html', start, end };
    const items = node.children.map((item) => this.item(item));
    return { type: 'list', start, end: items.at(-1)?.end ?? end, ordered: type === 'ordered_list_open', items };
  }

  private lineEnd(line: number): number {
    const end = this.state.eMarks[line] ?? 0;
    return this.text[end] === '\n' && this.text[end - 1] === '\r' ? end - 1 : end;
  }

  /** Without the spaces at its end. */
  private inline(start: number, end: number): Inline {
    return inlineOf(this.text, this.source, { start, end: this.state.skipSpacesBack(end, start) });
  }

  private heading({ start, markup }: Node, last: number): Block {
    const end = this.lineEnd(last);
    if (!markup.startsWith('#')) {
      const inline = this.inline(start, this.lineEnd(last - 1));
      return { type: 'heading', start, end, depth: markup === '=' ? 1 : 2, inline };
    }
    const { state } = this;
    const from = Math.min(end, state.skipSpaces(start + markup.length));
    const closing = state.skipCharsBack(state.skipSpacesBack(end, from), '#'.charCodeAt(0), from);
    const inline = this.inline(from, /[ \t]/.test(this.source.charAt(closing - 1)) ? closing : end);
    return { type: 'heading', start, end, depth: markup.length, inline };
  }

  private item(node: Node): Container {
    const blocks = this.blocks(node);
    return { start: node.start, end: blocks.at(-1)?.end ?? this.lineEnd(node.map?.[0] ?? 0), blocks };
  }

  private code({ type, start, info, content }: Node, first: number, next: number): Block {
    const values = content ? content.replace(/\n$/, '').split('\n') : [];
    const skipped = type === 'fence' ? 1 : 0;
    const lines = values.map(({ length }, index) => {
      const line = first + skipped + index;
      const end = this.lineEnd(line);
      const margin = Math.max(this.state.bMarks[line] ?? 0, (this.state.eMarks[line] ?? 0) - length);
      return { start: Math.min(margin, end), end };
    });
    const language = /\S+/.exec(syntax.utils.unescapeAll(info))?.[0].toLowerCase() ?? '';
    const from = type === 'fence' ? start : Math.max(this.state.bMarks[first] ?? 0, (lines[0]?.start ?? start) - 4);
    const isLeftOpen = type === 'fence' && first + 1 + lines.length === this.state.lineMax;
    return { type: 'code', start: from, end: isLeftOpen ? this.text.length : this.lineEnd(next - 1), language, lines };
  }

  private rows(tableStart: number, first: number, next: number): (Span & { cells: Words[] })[] {
    const rows = [this.row(tableStart, this.lineEnd(first))];
    for (let line = first + 2; line < next; line++) {
      const [start, end] = [contentStart(this.state, line), this.lineEnd(line)];
      rows.push(this.row(start + this.source.slice(start, end).search(/[^ \t>]|$/), end));
    }
    return rows;
  }

  private row(start: number, end: number): Span & { cells: Words[] } {
    const cells: Words[] = [];
    const line = this.source.slice(start, end);
    CELL.lastIndex = 0;
    for (let match = CELL.exec(line); match?.[0]; match = CELL.exec(line)) {
      const { index, 0: whole, 1: lead = '', 2: words = '' } = match;
      const at = start + index;
      const from = at + lead.length;
      cells.push({ start: at, end: at + whole.length, inline: this.inline(from, from + words.length) });
    }
    return { start, end, cells };
  }

  private definition(start: number, end: number): WrittenLink {
    const written = withoutQuoteMarks(this.source.slice(start, end));
    const label = /^(?:\\.|[^\]\\])*\]:/s.exec(written)?.[0] ?? '';
    return { start, end, kind: 'definition', ...targetAt(written, label.length, start) };
  }
}

/** The blocks of the Markdown that starts at `start`. Offsets index the whole of `text`. */
export function syntaxTree(text: string, start: number): Block[] {
  const state = new NestingState(masked(text, start), syntax, {}, []);
  syntax.block.tokenize(state, 0, state.lineMax);
  return new Placer(text, state).blocks(state.root);
}
