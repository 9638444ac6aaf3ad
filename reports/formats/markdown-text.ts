import { showable } from './html';

const MARKUP = /[\\`*_[\]<>|~#&$!]/g;
const OPENS_A_BLOCK = /^([-+=]|\d+(?=[.)](?: |$)))(.?)/;
/** What GitHub would turn into a link, a mention or a reference to an issue. */
const AUTOLINK = /(@(?=\w)|#(?=\d)|:(?=\/\/)|\bwww(?=\.))/gi;

/** Anyone's text as one line of Markdown that shows as it was written, in a table's cell too. */
export function markdownText(text: string): string {
  return showable(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(AUTOLINK, '$1\u200B')
    .replace(MARKUP, '\\$&')
    .replace(OPENS_A_BLOCK, (_, first: string, next: string) =>
      /\d/.test(first) ? `${first}\\${next}` : `\\${first}${next}`,
    );
}

/** A table whose cells are plain text. */
export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |`;
  return [line(header), `|${' --- |'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}
