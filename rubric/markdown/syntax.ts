import MarkdownIt, { type StateBlock } from 'markdown-it';

/** A list takes two levels, and a quote one. The search for a closing bracket takes one for each that is open. */
const MAX_LEVELS = 48;
/** Lines that go on with a quote although they lack its mark. */
const MAX_LAZY_LINES = 16;

/** CommonMark with tables. No rule needs more of emphasis than to drop its marks, which `readRuns` does. */
export const syntax = new MarkdownIt({ html: true, maxNesting: MAX_LEVELS });
syntax.inline.ruler.enableOnly(['text', 'escape', 'backticks', 'link', 'image', 'autolink', 'html_inline']);
// Nothing is rendered, so every target stays as it is written.
syntax.normalizeLink = (target) => target;
syntax.validateLink = () => true;

/** Where a line's own text starts, past the marks of the quotes and lists that are being read. */
export function contentStart({ bMarks, tShift }: StateBlock, line: number): number {
  return (bMarks[line] ?? 0) + (tShift[line] ?? 0);
}

const { ruler } = syntax.block;
const stock = new MarkdownIt.ParserBlock().ruler;
const [table, quote, paragraph] = ['table', 'blockquote', 'paragraph'].map((name) => {
  stock.enableOnly(name);
  return stock.getRules('')[0];
}) as [BlockRule, BlockRule, BlockRule];
type BlockRule = Parameters<typeof ruler.push>[1];

/** The parser looks at all that may be a quote before it knows where the quote ends, which can take quadratic time. */
const boundedQuote: BlockRule = (state, first, end, silent) => {
  if (!quote(state, first, end, true)) return false;
  if (silent) return true;
  let [line, lazy] = [first, 0];
  while (line < end && !state.isEmpty(line) && lazy < MAX_LAZY_LINES) {
    if (state.src[contentStart(state, line)] !== '>' || (state.sCount[line] ?? 0) < state.blkIndent) lazy++;
    line++;
  }
  return quote(state, first, line, false);
};

ruler.at('blockquote', boundedQuote, { alt: ['paragraph', 'reference', 'blockquote', 'list'] });
// On GitHub, `1. a | b` starts a list and not a table.
ruler.disable('table');
ruler.before('lheading', 'late-table', table, { alt: ['paragraph', 'reference'] });
// At its limit, the parser would skip the rest of the file.
ruler.before('code', 'too-deep', (state, ...lines) => state.level >= MAX_LEVELS - 2 && paragraph(state, ...lines));
