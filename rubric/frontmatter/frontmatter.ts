import { type Document, isMap, isNode, isScalar, type Pair, parseDocument } from 'yaml';
import { MAX_ALIAS_USES, MAX_FRONTMATTER_CHARACTERS } from '../limits';
import { lineAt, linesOf, nextLineStart } from '../lines';
import { memoize } from '../memoize';
import type { Span } from '../span';
import { type FrontmatterBlock, findFrontmatterBlock } from './block';
import { type Change, changeOf, typedText } from './changes';
import { javaScriptReading } from './javascript-reading';
import { oneLine, unquoted } from './quoting';
import { withWrappedLines } from './wrapping';

/** One entry, from its key to the end of its value. */
export interface Field extends Span {
  key: string;
  keySpan: Span;
  /** The value as typed, quotes and block indicator included. Empty where there is none. */
  valueSpan: Span;
  /** All that follows the colon, with what YAML takes for a comment, an anchor or a tag. */
  typedSpan: Span;
  /** What YAML makes of it or, where it is `broken`, the text that the author typed. */
  value: unknown;
  style: 'plain' | 'quoted' | 'block' | 'collection' | 'alias' | 'broken';
  /** The parser's complaint about a `broken` field. */
  error?: string;
  /** How YAML departs from the text that the author meant. */
  change?: Change;
  /** The entries of a map. */
  children: Field[];
}

export interface Frontmatter {
  /** `undefined` where the file has none. */
  block: FrontmatterBlock | undefined;
  /** In order, repeated keys included. A field that does not parse does not affect the others. */
  fields: Field[];
  /** Lines of the frontmatter that belong to no field. */
  strays: Span[];
  /** There is frontmatter, and it is YAML within the limits. */
  readable: boolean;
  /** Its aliases multiply past the limit, so no field was read. */
  explodes: boolean;
  /** Where the Markdown begins. */
  bodyStart: number;
  /** The first field with this key. */
  field(key: string): Field | undefined;
  /** Its text as the author meant it, so that a mistake in the YAML is reported once and misleads no other rule. */
  text(key: string): string | undefined;
}

/** A key, and the colon as it is typed: perhaps full-width, perhaps with no space after it. */
const ENTRY_START = /^([ \t\u00A0\u3000]*)("[^"]+"|'[^']+'|[\w$][\w.$-]*|\p{L}+(?=: ))[ \t]*[:：](?!\/\/)\s*/u;

type Contents = Pick<Frontmatter, 'fields' | 'strays' | 'explodes'>;

const NOTHING: Contents = { fields: [], strays: [], explodes: false };

export function readFrontmatter(text: string): Frontmatter {
  const block = findFrontmatterBlock(text);
  const readable = block !== undefined && isYaml(block) && !isOversized(block);
  const { fields: entries, strays, explodes } = readable ? readFields(text, block.content) : NOTHING;
  for (const entry of entries) noteChanges(entry, text);
  const fields = withWrappedLines(entries);
  const field = (key: string): Field | undefined => fields.find((candidate) => candidate.key === key);
  return {
    block,
    fields,
    strays,
    readable,
    explodes,
    bodyStart: block?.bodyStart ?? (text.startsWith('\uFEFF') ? 1 : 0),
    field,
    text(key) {
      const found = field(key);
      if (found?.change) return typedText(found, text);
      return typeof found?.value === 'string' ? found.value : undefined;
    },
  };
}

function noteChanges(field: Field, text: string): void {
  field.change = changeOf(field, text);
  if (field.key === 'metadata') for (const child of field.children) child.change = changeOf(child, text, field);
}

function isYaml(block: FrontmatterBlock): boolean {
  return /^(?:ya?ml)?$/i.test(block.language);
}

export function isOversized({ content }: FrontmatterBlock): boolean {
  return content.end - content.start > MAX_FRONTMATTER_CHARACTERS;
}

function readFields(text: string, content: Span): Contents {
  const whole = parseFields(text, content);
  if (Array.isArray(whole)) return { fields: whole, strays: [], explodes: false };
  if (whole.startsWith('Excessive alias count')) return { ...NOTHING, explodes: true };
  const { entries, strays } = splitEntries(text, content);
  const fields: Field[] = [];
  for (const entry of entries) {
    const parsed = parseFields(text, entry);
    fields.push(...(Array.isArray(parsed) ? parsed : [withAnchor(brokenField(text, entry, parsed), fields, text)]));
  }
  return { ...NOTHING, fields, strays };
}

/** An alias finds no anchor in its own entry, which is no fault where an earlier entry has it. */
function withAnchor(field: Field, earlier: Field[], text: string): Field {
  const alias = /^Unresolved alias .*: (\S+)$/.exec(field.error ?? '')?.[1];
  const anchored = alias && earlier.find(({ start, end }) => text.slice(start, end).includes(`&${alias}`));
  return anchored ? { ...field, style: 'alias', value: anchored.value, error: undefined } : field;
}

const parseYaml = memoize(MAX_FRONTMATTER_CHARACTERS, (source) =>
  parseDocument(source, { uniqueKeys: false, prettyErrors: false, logLevel: 'silent' }),
);

/** The fields in a stretch of YAML, or why it does not parse. */
function parseFields(text: string, span: Span): Field[] | string {
  // A lone carriage return ends a line for the hosts' parsers, but not for this one.
  const source = text.slice(span.start, span.end).replace(/\r(?!\n)/g, '\n');
  const document = parseYaml(source);
  const problem = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (problem) return problem.message;
  if (document.contents === null) return [];
  if (!isMap(document.contents)) return 'Expected "key: value"';
  try {
    // Counted over the whole, since each field alone may stay under the limit.
    if (source.includes('*')) document.toJS({ maxAliasCount: MAX_ALIAS_USES });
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
  const typed = typedSpanOf(source, keyStart, keyEnd, valueSpan.end - base);
  return {
    key: String(key.value),
    start: base + keyStart,
    end: valueSpan.end,
    keySpan: { start: base + keyStart, end: base + keyEnd },
    valueSpan,
    typedSpan: { start: base + typed.start, end: base + typed.end },
    children: isMap(node)
      ? node.items.filter((pair) => isScalar(pair.key)).map((pair) => fieldOf(pair, document, source, base))
      : [],
    value: node?.toJS(document, { maxAliasCount: MAX_ALIAS_USES }) ?? null,
    style: styleOf(node, source[start]),
  };
}

function typedSpanOf(source: string, keyStart: number, keyEnd: number, valueEnd: number): Span {
  const keyLine = lineAt(source, keyStart);
  const margin = keyStart - keyLine.start;
  // In `{a: 1, b: 2}`, the rest of the line is not the first key's.
  let end = source.slice(keyLine.start, keyStart).trim() ? valueEnd : lineAt(source, valueEnd).end;
  for (const line of linesOf(source, { start: nextLineStart(source, end), end: source.length })) {
    if (margin > 0 || !/^[ \t]+#\S/.test(source.slice(line.start, line.end))) break;
    end = line.end;
  }
  const typed = source.slice(keyEnd, end).trimEnd();
  return { start: keyEnd + (/^\s*:?\s*/.exec(typed)?.[0].length ?? 0), end: keyEnd + typed.length };
}

function styleOf(node: unknown, firstCharacter: string | undefined): Field['style'] {
  if (node && !isScalar(node)) return firstCharacter === '*' ? 'alias' : 'collection';
  if (firstCharacter === '"' || firstCharacter === "'") return 'quoted';
  return firstCharacter === '|' || firstCharacter === '>' ? 'block' : 'plain';
}

/** Splits frontmatter that does not parse into one stretch for each key, as its author would read it. */
function splitEntries(text: string, content: Span): { entries: Span[]; strays: Span[] } {
  const entries: Span[] = [];
  const strays: Span[] = [];
  let indent: number | undefined;
  // An older parser lets quotes and brackets go on at the margin. Where it reads the frontmatter, it knows the true keys.
  const reading = javaScriptReading(text.slice(content.start, content.end));
  const keys = 'data' in reading && typeof reading.data === 'object' ? Object.keys(reading.data ?? {}) : [];
  const isKey = (typed = ''): boolean => keys.length === 0 || keys.includes(unquoted(typed));
  for (const line of linesOf(text, content)) {
    const source = text.slice(line.start, line.end);
    if (source.trim() === '' || source.startsWith('#')) continue;
    const start = ENTRY_START.exec(source);
    const depth = start?.[1]?.length ?? Number.POSITIVE_INFINITY;
    const last = entries.at(-1);
    const isMisindented =
      start?.[2] === 'description' && last && /^\s*name: *\S/.test(text.slice(last.start, last.end));
    if (start && isKey(start[2]) && (isMisindented || depth <= (indent ?? depth))) {
      indent = Math.min(depth, indent ?? depth);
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
  const valueSpan = { start: entry.start + lead.length, end };
  return {
    key: key.replace(/^["']|["']$/g, ''),
    start,
    end,
    keySpan: { start, end: start + key.length },
    valueSpan,
    typedSpan: valueSpan,
    children: [],
    value: oneLine(unquoted(source.slice(lead.length))),
    style: 'broken',
    error,
  };
}
