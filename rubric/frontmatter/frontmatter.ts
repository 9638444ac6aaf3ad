import { type Document, isMap, isNode, isScalar, type Pair, parseDocument } from 'yaml';
import { linesOf } from '../lines';
import type { Span } from '../span';
import { findHeader, type Header } from './header';

/** One top-level entry, from its key to the end of its value. */
export interface Field extends Span {
  key: string;
  keySpan: Span;
  /** The value as typed, quotes and block indicator included. Empty where there is none. */
  valueSpan: Span;
  /** What YAML makes of it or, where it is `broken`, the text that the author typed. */
  value: unknown;
  style: 'plain' | 'quoted' | 'block' | 'collection' | 'alias' | 'broken';
  /** The parser's complaint about a `broken` field. */
  error?: string;
}

export interface Frontmatter {
  /** `undefined` where the file has none. */
  header: Header | undefined;
  /** In order, repeated keys included. A field that does not parse spoils no other. */
  fields: Field[];
  /** Lines of the header that belong to no field. */
  strays: Span[];
  /** Where the Markdown begins. */
  bodyStart: number;
  /** The first field with this key. */
  field(key: string): Field | undefined;
  /** Its value, where that is text. */
  text(key: string): string | undefined;
}

const MAX_ALIASES = 100;
/** A key, and the colon as it is typed: perhaps full-width, perhaps with no space after it. */
const ENTRY_START = /^([ \t\u00A0\u3000]*)("[^"]+"|'[^']+'|[\p{L}\p{N}_$][\p{L}\p{N}_.$-]*)[ \t]*[:：](?!\/\/)\s*/u;

export function readFrontmatter(text: string): Frontmatter {
  const header = findHeader(text);
  const { fields, strays } = header && isYaml(header) ? readFields(text, header.content) : { fields: [], strays: [] };
  const field = (key: string): Field | undefined => fields.find((candidate) => candidate.key === key);
  return {
    header,
    fields,
    strays,
    bodyStart: header?.bodyStart ?? (text.startsWith('\uFEFF') ? 1 : 0),
    field,
    text(key) {
      const value = field(key)?.value;
      return typeof value === 'string' ? value : undefined;
    },
  };
}

export function isYaml(header: Header): boolean {
  return /^(?:ya?ml)?$/i.test(header.language);
}

function readFields(text: string, content: Span): Pick<Frontmatter, 'fields' | 'strays'> {
  const whole = parseFields(text, content);
  if (Array.isArray(whole)) return { fields: whole, strays: [] };
  const { entries, strays } = splitEntries(text, content);
  const fields = entries.flatMap((entry) => {
    const parsed = parseFields(text, entry);
    return Array.isArray(parsed) ? parsed : [brokenField(text, entry, parsed)];
  });
  return { fields, strays };
}

/** The fields in a stretch of YAML, or why it does not parse. */
function parseFields(text: string, span: Span): Field[] | string {
  // A lone carriage return ends a line for the hosts' parsers, but not for this one.
  const source = text.slice(span.start, span.end).replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(source, { uniqueKeys: false, prettyErrors: false, logLevel: 'silent' });
  const problem = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (problem) return problem.message;
  if (document.contents === null) return [];
  if (!isMap(document.contents)) return 'Expected "key: value"';
  try {
    return document.contents.items.map((pair) => fieldOf(pair, document, source, span.start));
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

function fieldOf({ key, value }: Pair, document: Document, source: string, base: number): Field {
  if (!isScalar(key) || !key.range) throw new Error('A key must be plain text');
  const [keyStart, keyEnd] = key.range;
  const node = isNode(value) ? value : undefined;
  const [start, end] = node?.range ?? [keyEnd, keyEnd];
  const valueSpan = { start: base + start, end: base + start + source.slice(start, end).trimEnd().length };
  return {
    key: String(key.value),
    start: base + keyStart,
    end: valueSpan.end,
    keySpan: { start: base + keyStart, end: base + keyEnd },
    valueSpan,
    value: node?.toJS(document, { maxAliasCount: MAX_ALIASES }) ?? null,
    style: styleOf(node, source[start]),
  };
}

function styleOf(node: unknown, firstCharacter: string | undefined): Field['style'] {
  if (node && !isScalar(node)) return firstCharacter === '*' ? 'alias' : 'collection';
  if (firstCharacter === '"' || firstCharacter === "'") return 'quoted';
  return firstCharacter === '|' || firstCharacter === '>' ? 'block' : 'plain';
}

/** Cuts a header that does not parse into one stretch for each key, as its author would read it. */
function splitEntries(text: string, content: Span): { entries: Span[]; strays: Span[] } {
  const entries: Span[] = [];
  const strays: Span[] = [];
  let indent: number | undefined;
  for (const line of linesOf(text, content)) {
    const source = text.slice(line.start, line.end);
    if (source.trim() === '' || source.startsWith('#')) continue;
    const start = ENTRY_START.exec(source);
    const depth = start?.[1]?.length ?? Number.POSITIVE_INFINITY;
    const last = entries.at(-1);
    if (start && depth <= (indent ?? depth)) {
      indent = depth;
      entries.push({ ...line });
    } else if (last) last.end = line.end;
    else strays.push(line);
  }
  return { entries, strays };
}

function brokenField(text: string, entry: Span, error: string): Field {
  const source = text.slice(entry.start, entry.end).trimEnd();
  const [lead = '', indent = '', key = ''] = ENTRY_START.exec(source) ?? [];
  const start = entry.start + indent.length;
  const end = entry.start + source.length;
  return {
    key: key.replace(/^["']|["']$/g, ''),
    start,
    end,
    keySpan: { start, end: start + key.length },
    valueSpan: { start: entry.start + lead.length, end },
    value: source.slice(lead.length).replace(/\s+/g, ' '),
    style: 'broken',
    error,
  };
}
