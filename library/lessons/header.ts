import { createScanner } from 'jsonc-parser';
import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { lineEndOf } from '../../rubric/lines';
import type { Span } from '../../rubric/span';

export interface HeaderField extends Span {
  value: unknown;
  inJson: boolean;
}

export interface LessonHeader {
  /** By name in lower case. */
  fields: Map<string, HeaderField>;
  /** Where a new field can go. Absent where there is no header. */
  opening?: { at: number; inJson: boolean };
  error?: Span & { cause: string };
  bodyStart: number;
}

const MAX_HEADER_LENGTH = 16_384;
const FENCED = /^(\s*---[ \t]*\r?\n)((?:.*\r?\n)*?)---[ \t]*(?:\r?\n|$)/;
const BEFORE_JSON = /^\s*(?:---)?(?=\{\s*")/;
const AFTER_JSON = /^\s*(?:---[ \t]*(?:\r?\n|$))?/;
/** A JSON object on a line of its own, below fields in YAML. */
const JSON_LINE = /(?<=\S\s{0,80}\n)\{".*\}(?=\s*$)/;

/** No-break and ideographic spaces, and lone carriage returns, as the parsers need them. No offset moves. */
export function withPlainSpacing(text: string): string {
  return text.replace(/[\u00A0\u3000]/g, ' ').replace(/\r(?!\n)/g, '\n');
}

function endOfJson(text: string): number {
  const scanner = createScanner(text, true);
  let depth = 0;
  do {
    scanner.scan();
    const mark = text[scanner.getTokenOffset()];
    depth += Number(mark === '{') - Number(mark === '}');
  } while (depth > 0 && scanner.getPosition() < text.length);
  return scanner.getPosition();
}

/** The stretches of fields in the block that `text` starts with, and the block's length. */
function blockAt(text: string): { parts: Span[]; length: number } | undefined {
  const [fenced, fence = '', content = ''] = FENCED.exec(text) ?? [];
  if (fenced) {
    const cuts = [0, JSON_LINE.exec(content)?.index ?? content.length, content.length].map((at) => fence.length + at);
    return { parts: cuts.slice(1).map((end, index) => ({ start: cuts[index] ?? 0, end })), length: fenced.length };
  }
  const start = BEFORE_JSON.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const end = start + endOfJson(text.slice(start));
  return { parts: [{ start, end }], length: end + (AFTER_JSON.exec(text.slice(end))?.[0].length ?? 0) };
}

/** JSON is YAML too, so one parser gives the places of both. */
function readFields(source: string, offset: number, header: LessonHeader): void {
  const document = parseDocument(source, { uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (error) header.error ??= { start: offset + error.pos[0], end: offset + error.pos[1], cause: error.message };
  const { contents } = document;
  if (!isMap(contents)) return;
  const inJson = contents.flow === true;
  header.opening ??= { at: offset + contents.range[0] + Number(inJson), inJson };
  for (const { key, value } of contents.items) {
    const name = isScalar(key) ? String(key.value).toLowerCase() : '';
    if (header.fields.has(name) || !isNode(value)) continue;
    const [start, end] = value.range;
    // Without a document to look in, `toJSON` follows no alias.
    header.fields.set(name, { start: offset + start, end: offset + end, value: value.toJSON(), inJson });
  }
}

/**
 * A lesson's fields: YAML or JSON between fences, JSON with no fence or with fences on its own line, or one such block
 * and then JSON, as MisakaNet's scripts have left them. The first value of a field counts.
 */
export function readHeader(saved: string): LessonHeader {
  const text = withPlainSpacing(saved.slice(0, 2 * MAX_HEADER_LENGTH));
  const header: LessonHeader = { fields: new Map(), bodyStart: 0 };
  do {
    const top = text.slice(header.bodyStart, header.bodyStart + MAX_HEADER_LENGTH);
    const block = blockAt(top);
    if (!block) break;
    for (const { start, end } of block.parts) readFields(top.slice(start, end), header.bodyStart + start, header);
    header.bodyStart += block.length;
  } while (header.bodyStart < MAX_HEADER_LENGTH && BEFORE_JSON.test(text.slice(header.bodyStart)));
  return header;
}

/** The text with one field set, in the header's own notation, and all else as it was. */
export function withField(text: string, name: string, value: string): string {
  const { fields, opening } = readHeader(text);
  const field = fields.get(name);
  const isPlain = !(field ?? opening)?.inJson && /^[a-z]+$/.test(value);
  const written = isPlain ? value : JSON.stringify(value);
  if (field) {
    const gap = text[field.start - 1] === ':' && !field.inJson ? ' ' : '';
    return text.slice(0, field.start) + gap + written + text.slice(field.end);
  }
  const eol = lineEndOf(text);
  if (!opening) return ['---', `${name}: ${written}`, '---', text].join(eol);
  const added = opening.inJson ? `"${name}": ${written}, ` : `${name}: ${written}${eol}`;
  return text.slice(0, opening.at) + added + text.slice(opening.at);
}
