import type * as mdast from 'mdast';
import type { Span } from '../span';
import type { BlockContext, List, ListItem, MarkdownDocument, Passage, Row, Section, Table } from './document';
import { htmlImagesOf } from './html-images';
import { InlineContent, targetIn } from './inline';
import { masked } from './masking';
import { type Part, partsOf } from './paragraph-parts';
import { Positions } from './positions';
import { sentencesOf } from './sentences';
import { stepsOf } from './steps';
import { syntaxTree } from './syntax-tree';
import { readRuns } from './wording';

type Within = Omit<BlockContext, 'section'>;

/** Reads the Markdown that starts at `bodyStart`. Spans index the whole of `text`. */
export function parseMarkdown(text: string, bodyStart = 0): MarkdownDocument {
  const start = text[bodyStart] === '\ufeff' ? bodyStart + 1 : bodyStart;
  const reader = new TreeReader(text, start);
  for (const { offset, nodes } of syntaxTree(masked(text.slice(start)))) reader.read(nodes, start + offset);
  const { document } = reader;
  const links = [...document.links, ...htmlImagesOf(document, start)].sort((a, b) => a.start - b.start);
  return { ...document, links, steps: stepsOf(document) };
}

/** Turns mdast nodes, given in the order of the text, into the model. */
class TreeReader {
  readonly document: MarkdownDocument;
  private section: Section;
  private positions: Positions;

  constructor(
    private readonly text: string,
    start: number,
  ) {
    this.section = { start, end: text.length, depth: 0, title: '' };
    this.positions = new Positions(text, start);
    const inline = { codeSpans: [], links: [], comments: [], sentences: [] };
    const blocks = { passages: [], lists: [], steps: [], codeBlocks: [], tables: [] };
    this.document = { text, sections: [this.section], ...inline, ...blocks };
  }

  /** The nodes' positions count from `offset`. */
  read(nodes: mdast.RootContent[], offset: number): void {
    this.positions = new Positions(this.text, offset);
    for (const node of nodes) this.block(node, { quoted: false });
  }

  private block(node: mdast.RootContent, within: Within): void {
    if (node.type === 'heading') this.heading(node, within);
    else if (node.type === 'paragraph') this.paragraph(node, within);
    else if (node.type === 'list') this.list(node, within);
    else if (node.type === 'table') this.table(node, within);
    else if (node.type === 'code') this.codeBlock(node, within);
    else if (node.type === 'html') this.comments(this.positions.block(node));
    else if (node.type === 'definition') this.definition(node);
    else if (node.type === 'blockquote') {
      for (const child of node.children) this.block(child, { item: within.item, quoted: true });
    }
  }

  private heading(node: mdast.Heading, within: Within): void {
    // A heading in a quote or a list is part of a sample or a note: it does not divide the file.
    if (within.quoted || within.item) {
      this.paragraph(node, within);
      return;
    }
    const heading = this.positions.block(node);
    let parent = this.section;
    while (parent.parent && parent.depth >= node.depth) {
      parent.end = heading.start;
      parent = parent.parent;
    }
    this.section = { start: heading.start, end: this.text.length, depth: node.depth, title: '', heading, parent };
    this.section.isTitle = node.depth === 1 && this.document.sections.length === 1;
    this.document.sections.push(this.section);
    const part = { start: heading.start, end: heading.end, children: node.children };
    this.section.title = this.passage('heading', part, within).text.replaceAll('`', '');
  }

  private paragraph(node: mdast.Paragraph | mdast.Heading, within: Within): void {
    for (const part of partsOf(node, this.positions)) {
      const passage = this.passage('paragraph', part, within);
      within.item?.passages.push(passage);
    }
  }

  private leadIn(): Passage | undefined {
    const last = this.document.passages.at(-1);
    return last?.kind === 'cell' ? undefined : last;
  }

  private list(node: mdast.List, { item: outer, quoted }: Within): void {
    const { start, end } = this.positions.block(node);
    const ordered = node.ordered === true;
    const above = this.leadIn();
    const leadIn = above?.item === outer ? above : undefined;
    const list: List = { start, end, section: this.section, item: outer, quoted, ordered, items: [], leadIn };
    this.document.lists.push(list);
    for (const child of node.children) {
      const { start, end } = this.positions.block(child);
      const item: ListItem = { start, end, list, passages: [] };
      list.items.push(item);
      for (const block of child.children) this.block(block, { item, quoted });
    }
  }

  private table(node: mdast.Table, within: Within): void {
    const { start, end } = this.positions.block(node);
    const { item, quoted } = within;
    const leadIn = this.leadIn();
    const table: Table = { start, end, section: this.section, item, quoted, header: [], rows: [], leadIn };
    this.document.tables.push(table);
    for (const written of node.children) {
      const row: Row = { table, cells: [], ...this.positions.block(written) };
      row.cells = written.children.map((cell) => {
        const { start, end } = this.positions.cell(cell);
        return this.passage('cell', { start, end, children: cell.children }, within, row);
      });
      if (written === node.children[0]) table.header = row.cells;
      else table.rows.push(row);
    }
  }

  private codeBlock(node: mdast.Code, { item, quoted }: Within): void {
    const { start, end, lines, unclosed } = this.positions.code(node);
    const language = node.lang ? (/^[`~]+\s*(\S*)/.exec(this.text.slice(start, end))?.[1]?.toLowerCase() ?? '') : '';
    const leadIn = this.document.passages.at(-1);
    this.document.codeBlocks.push({
      start,
      end,
      section: this.section,
      item,
      quoted,
      language,
      lines,
      unclosed,
      leadIn,
    });
  }

  private definition(node: mdast.Definition): void {
    const { start, end } = this.positions.block(node);
    const label = /^(?:\\.|[^\]\\])*\]:/s.exec(this.text.slice(start, end))?.[0] ?? '';
    const target = targetIn(this.text, { start: start + label.length, end });
    this.document.links.push({ start, end, kind: 'definition', ...target, section: this.section });
  }

  private comments({ start, end }: Span): void {
    for (const match of this.text.slice(start, end).matchAll(/<!--([\s\S]*?)(?:-->|$)/g)) {
      const at = start + match.index;
      this.document.comments.push({ start: at, end: at + match[0].length, text: match[1]?.trim() ?? '' });
    }
  }

  private passage(kind: Passage['kind'], part: Part, { item, quoted }: Within, row?: Row): Passage {
    const { document, section } = this;
    const { runs, links, comments } = new InlineContent(this.positions, part);
    const { start, end, text, prose, offsets, breaks } = readRuns(this.text, part, runs);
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
      next: undefined,
      sentences: [],
    };
    if (previous) previous.next = passage;
    passage.sentences = sentencesOf(passage, breaks);
    document.passages.push(passage);
    for (const sentence of passage.sentences) document.sentences.push(sentence);
    for (const link of links) document.links.push({ section, passage, ...link });
    for (const comment of comments) this.comments(comment);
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
