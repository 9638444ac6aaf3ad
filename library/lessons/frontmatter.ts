import { createScanner } from 'jsonc-parser';
import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { lineEndOf } from '../../rubric/lines';
import type { Span } from '../../rubric/span';

export interface FrontmatterField extends Span {
  value: unknown;
  inJson: boolean;
}

export interface LessonFrontmatter {
  /** By name in lower case. */
  fields: Map<string, FrontmatterField>;
  /** Where a new field can be inserted. Absent if there is no frontmatter. */
  opening?: { at: number; inJson: boolean };
  error?: Span & { cause: string };
  bodyStart: number;
}

const MAX_FRONTMATTER_LENGTH = 16_384;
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

/** JSON is valid YAML, so one parser gives the offsets for both. */
function readFields(source: string, offset: number, frontmatter: LessonFrontmatter): void {
  const document = parseDocument(source, { uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (error) frontmatter.error ??= { start: offset + error.pos[0], end: offset + error.pos[1], cause: error.message };
  const { contents } = document;
  if (!isMap(contents)) return;
  const inJson = contents.flow === true;
  frontmatter.opening ??= { at: offset + contents.range[0] + Number(inJson), inJson };
  for (const { key, value } of contents.items) {
    const name = isScalar(key) ? String(key.value).toLowerCase() : '';
    if (frontmatter.fields.has(name) || !isNode(value)) continue;
    const [start, end] = value.range;
    // Without a document to look in, `toJSON` follows no alias.
    frontmatter.fields.set(name, { start: offset + start, end: offset + end, value: value.toJSON(), inJson });
  }
}

/**
 * A lesson's fields: YAML or JSON between fences, JSON with no fence or with fences on its own line, or one such block
 * and then JSON, as MisakaNet's scripts have left them. The first value of a field counts.
 */
export function readLessonFrontmatter(saved: string): LessonFrontmatter {
  const text = withPlainSpacing(saved.slice(0, 2 * MAX_FRONTMATTER_LENGTH));
  const frontmatter: LessonFrontmatter = { fields: new Map(), bodyStart: 0 };
  do {
    const top = text.slice(frontmatter.bodyStart, frontmatter.bodyStart + MAX_FRONTMATTER_LENGTH);
    const block = blockAt(top);
    if (!block) break;
    for (const { start, end } of block.parts)
      readFields(top.slice(start, end), frontmatter.bodyStart + start, frontmatter);
    frontmatter.bodyStart += block.length;
  } while (frontmatter.bodyStart < MAX_FRONTMATTER_LENGTH && BEFORE_JSON.test(text.slice(frontmatter.bodyStart)));
  return frontmatter;
}

/** Sets one field in the frontmatter's own notation, and leaves the rest of the text unchanged. */
export function withField(text: string, name: string, value: string): string {
  const { fields, opening } = readLessonFrontmatter(text);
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
