import type * as mdast from 'mdast';
import type { Span } from '../span';
import type { CodeLine, List, ListItem, MarkdownDocument, Passage, Place, Row, Section, Table } from './document';
import { sentencesOf } from './sentences';
import { stepsOf } from './steps';
import { syntaxTrees, type Tree } from './syntax-tree';
import { type Run, readRuns } from './wording';

type Within = Omit<Place, 'section'>;

/** Reads the Markdown that starts at `bodyStart`. Spans index the whole of `text`. */
export function parseMarkdown(text: string, bodyStart = 0): MarkdownDocument {
  const start = text[bodyStart] === '\ufeff' ? bodyStart + 1 : bodyStart;
  return documentFrom(text, start, syntaxTrees(text, start));
}

export function documentFrom(text: string, start: number, trees: Tree[]): MarkdownDocument {
  const reader = new TreeReader(text, start);
  for (const tree of trees) reader.read(tree.root, tree.start);
  return { ...reader.document, steps: stepsOf(reader.document) };
}

/** Turns syntax trees, given in the order of the text, into the model. */
class TreeReader {
  readonly document: MarkdownDocument;
  private section: Section;
  private base = 0;

  constructor(
    private readonly text: string,
    start: number,
  ) {
    this.section = { start, end: text.length, depth: 0, title: '' };
    const inline = { codeSpans: [], links: [], comments: [], sentences: [] };
    const blocks = { passages: [], lists: [], steps: [], codeBlocks: [], tables: [] };
    this.document = { text, sections: [this.section], ...inline, ...blocks };
  }

  read(root: mdast.Root, base: number): void {
    this.base = base;
    for (const node of root.children) this.block(node, { quoted: false });
  }

  private span({ position }: mdast.Node): Span {
    return { start: this.base + (position?.start.offset ?? 0), end: this.base + (position?.end.offset ?? 0) };
  }

  private place(node: mdast.Node, { item, quoted }: Within): Span & Place {
    const { start, end } = this.span(node);
    return { start, end, section: this.section, item, quoted };
  }

  private block(node: mdast.RootContent, within: Within): void {
    if (node.type === 'heading') this.heading(node, within);
    else if (node.type === 'paragraph') this.paragraph(node, within);
    else if (node.type === 'list') this.list(node, within);
    else if (node.type === 'table') this.table(node, within);
    else if (node.type === 'code') this.codeBlock(node, within);
    else if (node.type === 'html') this.comments(this.span(node));
    else if (node.type === 'definition') this.link(node);
    else if (node.type === 'blockquote') {
      for (const child of node.children) this.block(child, { ...within, quoted: true });
    }
  }

  private heading(node: mdast.Heading, within: Within): void {
    // A heading in a quote or a list is part of a sample or a note: it does not divide the file.
    if (within.quoted || within.item) {
      this.paragraph(node, within);
      return;
    }
    const heading = this.span(node);
    let parent = this.section;
    while (parent.parent && parent.depth >= node.depth) {
      parent.end = heading.start;
      parent = parent.parent;
    }
    this.section = { start: heading.start, end: this.text.length, depth: node.depth, title: '', heading, parent };
    this.section.isTitle = node.depth === 1 && this.document.sections.length === 1;
    this.document.sections.push(this.section);
    this.section.title = this.passage('heading', node, within).text.replaceAll('`', '');
  }

  private paragraph(node: mdast.Paragraph | mdast.Heading, within: Within): void {
    const passage = this.passage('paragraph', node, within);
    within.item?.passages.push(passage);
  }

  private leadIn(): Passage | undefined {
    const last = this.document.passages.at(-1);
    return last?.kind === 'cell' ? undefined : last;
  }

  private list(node: mdast.List, within: Within): void {
    const above = this.leadIn();
    const leadIn = above?.item === within.item ? above : undefined;
    const list: List = { ...this.place(node, within), ordered: node.ordered === true, items: [], leadIn };
    this.document.lists.push(list);
    for (const child of node.children) {
      const item: ListItem = { ...this.span(child), list, passages: [] };
      list.items.push(item);
      for (const block of child.children) this.block(block, { item, quoted: within.quoted });
    }
  }

  private table(node: mdast.Table, within: Within): void {
    const table: Table = { ...this.place(node, within), header: [], rows: [], leadIn: this.leadIn() };
    this.document.tables.push(table);
    for (const child of node.children) {
      const row: Row = { ...this.span(child), table, cells: [] };
      row.cells = child.children.map((cell) => this.passage('cell', cell, within, row));
      if (child === node.children[0]) table.header = row.cells;
      else table.rows.push(row);
    }
  }

  private codeBlock(node: mdast.Code, within: Within): void {
    const place = this.place(node, within);
    const source = this.text.slice(place.start, place.end);
    const written = [...source.matchAll(/^.*$/gm)].filter(({ index }) => source.slice(index - 1, index + 1) !== '\r\n');
    const first = /^(?:```|~~~)/.test(source) ? 1 : 0;
    const values = node.value ? node.value.split(/\r\n?|\n/) : [];
    const lines = values.map((value, index): CodeLine => {
      const line = written[first + index];
      const end = line ? place.start + line.index + line[0].length : place.end;
      const start = end - Math.min(value.length, line?.[0].length ?? 0);
      return { start, end, text: this.text.slice(start, end) };
    });
    const language = node.lang?.toLowerCase() ?? '';
    this.document.codeBlocks.push({ ...place, language, lines, leadIn: this.document.passages.at(-1) });
  }

  private comments({ start, end }: Span): void {
    for (const match of this.text.slice(start, end).matchAll(/<!--([\s\S]*?)(?:-->|$)/g)) {
      const at = start + match.index;
      this.document.comments.push({ start: at, end: at + match[0].length, text: match[1]?.trim() ?? '' });
    }
  }

  private link(node: mdast.Link | mdast.Image | mdast.Definition): void {
    const span = this.span(node);
    const source = this.text.slice(span.start, span.end);
    const label = node.type === 'link' ? node.children.at(-1) : undefined;
    const opener = source.indexOf(node.type === 'definition' ? ']:' : '](', label && this.span(label).end - span.start);
    const rest = node.type === 'definition' ? source.slice(opener + 2) : source.slice(opener + 2, -1);
    const [, angled, bare] = /^\s*(?:<([^>]*)>|(\S*))/d.exec(rest)?.indices ?? [];
    const [from, to] = angled ?? bare ?? [0, 0];
    const at = span.start + opener + 2;
    const isAutolink = source.startsWith('<');
    const targetSpan = isAutolink ? { start: span.start + 1, end: span.end - 1 } : { start: at + from, end: at + to };
    this.document.links.push({ ...span, kind: node.type, target: node.url, targetSpan, section: this.section });
  }

  private runs(nodes: mdast.PhrasingContent[]): Run[] {
    return nodes.flatMap((node): Run[] => {
      const { start, end } = this.span(node);
      if (node.type === 'link' || node.type === 'image') this.link(node);
      // Whether `[text][name]` is a link hangs on a definition in another chunk, so it is always read as typed.
      if (node.type === 'imageReference') return [{ kind: 'words', start, end }];
      if (node.type === 'linkReference') {
        const labelEnd = this.span(node.children.at(-1) ?? node).end;
        const [before, after] = [
          { start, end: start + 1 },
          { start: Math.min(labelEnd, end - 1), end },
        ];
        return [{ kind: 'words', ...before }, ...this.runs(node.children), { kind: 'words', ...after }];
      }
      if ('children' in node) return this.runs(node.children);
      if (node.type === 'text') return [{ kind: 'words', start, end }];
      if (node.type === 'inlineCode') {
        const ticks = /^`+(?: (?=.* `+$))?/s.exec(this.text.slice(start, end))?.[0].length ?? 1;
        return [{ kind: 'code', start: start + ticks, end: Math.max(start + ticks, end - ticks) }];
      }
      if (node.type === 'break') return [{ kind: 'break', start, end }];
      if (node.type !== 'html') return [];
      if (/^<br\b/i.test(node.value)) return [{ kind: 'break', start, end }];
      // In a skill, `<name>` is far more often a placeholder than markup.
      if (!node.value.startsWith('<!--')) return [{ kind: 'words', start, end }];
      this.comments({ start, end });
      return [];
    });
  }

  private passage(
    kind: Passage['kind'],
    node: mdast.Paragraph | mdast.Heading | mdast.TableCell,
    { item, quoted }: Within,
    row?: Row,
  ): Passage {
    const { document, section } = this;
    const firstLink = document.links.length;
    const runs = this.runs(node.children);
    const { start, end, text, prose, offsets, breaks } = readRuns(this.text, this.span(node), runs);
    const previous = document.passages.at(-1);
    const passage: Passage = {
      kind,
      start,
      end,
      text,
      prose,
      offsets,
      section,
      item,
      quoted,
      row,
      previous,
      sentences: [],
    };
    if (previous) previous.next = passage;
    passage.sentences = sentencesOf(passage, breaks);
    document.passages.push(passage);
    for (const sentence of passage.sentences) document.sentences.push(sentence);
    for (const link of document.links.slice(firstLink)) link.passage = passage;
    for (const run of runs) if (run.kind === 'code') this.codeSpan(run, passage);
    return passage;
  }

  private codeSpan({ start, end }: Span, passage: Passage): void {
    let ticks = this.text[start - 1] === ' ' ? 1 : 0;
    while (this.text[start - ticks - 1] === '`' && this.text[end + ticks] === '`') ticks++;
    const code = this.text.slice(start, end);
    this.document.codeSpans.push({ start: start - ticks, end: end + ticks, code, content: { start, end }, passage });
  }
}
