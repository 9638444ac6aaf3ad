import { posix } from 'node:path';
import { DOMParser, type Element } from '@xmldom/xmldom';
import { type Unzipped, unzipSync, zipSync } from 'fflate';
import mammoth from 'mammoth';
import readXlsxFile from 'read-excel-file/node';

const LARGEST_UNPACKED_BYTES = 50 * 2 ** 20;

export class TooLargeUnpacked extends Error {}

/** The XML in an Office file. No part unpacks past the size that it declares, so a bomb is refused before it goes off. */
function partsOf(content: Uint8Array): Unzipped {
  let bytes = 0;
  return unzipSync(content, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      bytes += originalSize;
      if (bytes > LARGEST_UNPACKED_BYTES) throw new TooLargeUnpacked();
      return true;
    },
  });
}

/** For the libraries that unpack a file themselves, which then get only what has been measured. */
const repacked = (parts: Unzipped): Buffer => Buffer.from(zipSync(parts, { level: 0 }));

const within = (parent: Element, name: string): Element[] => [...parent.getElementsByTagNameNS('*', name)];

function rootOf(parts: Unzipped, path: string): Element {
  const xml = new TextDecoder().decode(parts[path]);
  const root = xml && new DOMParser({ onError: () => {} }).parseFromString(xml, 'text/xml').documentElement;
  if (!root) throw new Error(`${path} is missing`);
  return root;
}

/** The parts that one part refers to. */
function linksOf(parts: Unzipped, path: string): { id: string | null; target: string }[] {
  const { dir, base } = posix.parse(path);
  const list = `${dir}/_rels/${base}.rels`;
  return (parts[list] ? within(rootOf(parts, list), 'Relationship') : []).map((link) => ({
    id: link.getAttribute('Id'),
    target: posix.resolve('/', dir, link.getAttribute('Target') ?? '').slice(1),
  }));
}

/** Sheets and slides stand in the order of their list, and not of their file names. */
function listedParts(parts: Unzipped, path: string, name: string): string[] {
  const links = linksOf(parts, path);
  return within(rootOf(parts, path), name).map((entry) => {
    const id = [...entry.attributes].find(({ prefix, localName }) => prefix && localName === 'id')?.value;
    return links.find((link) => link.id === id)?.target ?? '';
  });
}

function paragraphsOf(parts: Unzipped, path: string): string[] {
  const textOf = (paragraph: Element): string =>
    within(paragraph, '*')
      .map(({ localName, textContent }) => (localName === 't' ? textContent : localName === 'br' ? '\n' : ''))
      .join('');
  return within(rootOf(parts, path), 'p').map(textOf).filter(Boolean);
}

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [`[${title}]`, ...lines] : []);

export async function wordText(content: Uint8Array): Promise<string> {
  const parts = partsOf(content);
  const { value } = await mammoth.extractRawText({ buffer: repacked(parts) });
  // mammoth reads the body alone.
  const margins = Object.keys(parts).flatMap((path) => {
    const kind = /^word\/(header|footer|footnotes|endnotes|comments)\d*\.xml$/.exec(path)?.[1];
    return kind ? section(kind, paragraphsOf(parts, path)) : [];
  });
  return [value.replace(/\n\n/g, '\n').trim(), ...margins].join('\n');
}

export async function excelText(content: Uint8Array): Promise<string> {
  const parts = partsOf(content);
  const paths = listedParts(parts, 'xl/workbook.xml', 'sheet');
  // A program that writes a formula seldom stores its value, and the cell would read as empty.
  const formulasIn = (path = ''): string[] =>
    within(rootOf(parts, path), 'f').flatMap(({ parentNode, textContent }) =>
      textContent ? `${(parentNode as Element).getAttribute('r')}: =${textContent}` : [],
    );
  const cellText = (cell: unknown): string => (cell instanceof Date ? cell.toISOString() : String(cell ?? ''));
  const sheets = await readXlsxFile(repacked(parts));
  return sheets
    .flatMap(({ sheet, data }, index) => [
      `[sheet ${sheet}]`,
      ...data.map((row) => row.map(cellText).join('\t')),
      ...section('formulas', formulasIn(paths[index])),
    ])
    .join('\n');
}

export function powerPointText(content: Uint8Array): string {
  const parts = partsOf(content);
  return listedParts(parts, 'ppt/presentation.xml', 'sldId')
    .flatMap((path, index) => {
      const notes = linksOf(parts, path).filter(({ target }) => target.includes('notesSlide'));
      return section(`slide ${index + 1}`, [
        ...paragraphsOf(parts, path),
        ...notes.flatMap(({ target }) => section('notes', paragraphsOf(parts, target))),
      ]);
    })
    .join('\n');
}
