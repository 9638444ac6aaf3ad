import type { Paragraph, RootContent, Table, TableRow, Text } from 'mdast';
import { textNode } from '../../workspace/markdown';

/** What GitHub would turn into a link, a mention or a reference to an issue, even where it is escaped. */
const AUTOLINK = /@(?=\w)|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi;

export function text(written: string): Text {
  return textNode(written.replace(AUTOLINK, '$&\u200B'));
}

export function paragraph(written: string): Paragraph {
  return { type: 'paragraph', children: [text(written)] };
}

/** A list under a bold title, or nothing where there are no items. */
export function titledList(title: string, items: string[]): RootContent[] {
  if (items.length === 0) return [];
  return [
    { type: 'paragraph', children: [{ type: 'strong', children: [text(title)] }] },
    { type: 'list', spread: false, children: items.map((item) => ({ type: 'listItem', children: [paragraph(item)] })) },
  ];
}

export function table(header: string[], rows: string[][]): Table {
  const row = (cells: string[]): TableRow => ({
    type: 'tableRow',
    children: cells.map((cell) => ({ type: 'tableCell', children: [text(cell)] })),
  });
  return { type: 'table', children: [header, ...rows].map(row) };
}
