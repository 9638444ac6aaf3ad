import type { Span } from '../span';

/** A Markdown file as the rules see it. Every list is in the order of the text. */
export interface MarkdownDocument {
  /** The whole file, frontmatter included, which all spans index. */
  text: string;
  /** The first has depth 0 and no heading: it is the whole body. */
  sections: Section[];
  passages: Passage[];
  sentences: Sentence[];
  lists: List[];
  steps: Step[];
  codeSpans: CodeSpan[];
  codeBlocks: CodeBlock[];
  links: Link[];
  tables: Table[];
  comments: Comment[];
}

/** From a heading up to the next one that is no deeper, so subsections are inside. */
export interface Section extends Span {
  depth: number;
  /** Without markup. */
  title: string;
  /** The heading's lines, with `#` marks or underline. */
  heading?: Span;
  parent?: Section;
  /** Its heading is the file's first, and of depth 1: it names the whole, and not this part. */
  isTitle?: boolean;
}

/** Words as a reader takes them in, whatever their wrapping and emphasis. `spanIn` leads back to the source. */
export interface Wording extends Span {
  /** One line without markup. Code keeps one pair of backticks. */
  text: string;
  /** `text` with code and addresses blanked out by `_`, so that an index means the same in both. */
  prose: string;
  /** The source offset of each character of `text`. */
  offsets: readonly number[];
}

/** Where a block stands. */
export interface BlockContext {
  /** The innermost section. */
  section: Section;
  /** The innermost list item. */
  item?: ListItem;
  /** Inside a block quote. */
  quoted: boolean;
}

/** A heading, a paragraph or a table cell. */
export interface Passage extends Wording, BlockContext {
  kind: 'heading' | 'paragraph' | 'cell';
  row?: Row;
  sentences: Sentence[];
  previous?: Passage;
  next?: Passage;
}

export interface Sentence extends Wording {
  passage: Passage;
}

export interface List extends Span, BlockContext {
  ordered: boolean;
  items: ListItem[];
  /** The heading or paragraph straight above it. */
  leadIn?: Passage;
}

export interface ListItem extends Span {
  list: List;
  /** Its own paragraphs, without those of nested lists. */
  passages: Passage[];
}

/** Anything numbered, with all that belongs to it. Whether it is part of a procedure is for the rules to say. */
export interface Step extends Span {
  form: 'item' | 'heading' | 'paragraph';
  /** As the author wrote it, not as Markdown would renumber it. */
  number: number;
  /** What follows the number in `2.1` or `3b`; else empty. */
  suffix: string;
  /** The word that goes with the number, in lower case (`step`, `phase`, `步`); empty for a bare number. */
  unit: string;
  numberSpan: Span;
  /** Its first sentence or its heading, without the number. */
  title: string;
  /** Its first passage. An item that holds only code has none. */
  passage?: Passage;
  /** The list or the section that holds it and its siblings. */
  owner: List | Section;
}

export interface CodeSpan extends Span {
  code: string;
  /** Where `code` stands, inside the backticks. */
  content: Span;
  passage: Passage;
}

export interface CodeLine extends Span {
  text: string;
}

export interface CodeBlock extends Span, BlockContext {
  /** In lower case; empty where none is named. */
  language: string;
  /** Without the fences, and without the indentation of the list or quote around them. */
  lines: CodeLine[];
  /** It starts with a fence, and no fence closes it. */
  unclosed: boolean;
  /** The last passage above it. */
  leadIn?: Passage;
}

/** A link by reference (`[text][name]`) is represented by its definition. */
export interface Link extends Span {
  kind: 'link' | 'image' | 'definition';
  /** With Markdown's escapes undone; percent-encoding is left as it is. */
  target: string;
  /** Where the target is written, inside any angle brackets. */
  targetSpan: Span;
  section: Section;
  /** A definition has none, nor has an `<img>` on a line of its own. */
  passage?: Passage;
}

export interface Table extends Span, BlockContext {
  header: Passage[];
  /** Without the header. */
  rows: Row[];
  leadIn?: Passage;
}

export interface Row extends Span {
  table: Table;
  cells: Passage[];
}

export interface Comment extends Span {
  /** Between `<!--` and `-->`, trimmed. */
  text: string;
}
