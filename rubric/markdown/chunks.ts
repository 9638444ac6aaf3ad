const MIN_CHUNK = 300;
const LONG_CHUNK = 1500;
/** The parser is quadratic in the lines of one block. Past this, a list or table is read as several. */
const MAX_LINES = 1000;

const fenceLine = /^[ \t]*(`{3,}|~{3,})(.*)/;
const heading = /^#{1,6}[ \t]/;
const paragraph = /^(?:[A-Za-z|\u4e00-\u9fff]|\*\*\S)/;

/**
 * Offsets at which the text can probably be cut and its parts parsed alone, ending with its length. An unindented
 * heading, or a paragraph after a blank line, ends every list, quote and table; only a fence or raw HTML runs on.
 */
export function likelyCuts(text: string): number[] {
  const cuts: number[] = [];
  let [fence, lines] = ['', 0];
  for (const { index, 0: line } of text.matchAll(/[^\r\n]+/g)) {
    const length = index - (cuts.at(-1) ?? 0);
    const startsSection = length >= MIN_CHUNK && heading.test(line);
    const startsBlock = length >= LONG_CHUNK && paragraph.test(line) && /\n\r?\n$/.test(text.slice(index - 3, index));
    if (!fence && (startsSection || startsBlock || ++lines > MAX_LINES)) {
      cuts.push(index);
      lines = 0;
    }
    const [, marks, info = ''] = fenceLine.exec(line) ?? [];
    if (marks && !fence) fence = info.includes('`') ? '' : marks;
    else if (marks?.startsWith(fence) && !info.trim()) fence = '';
  }
  return [...cuts, text.length];
}
