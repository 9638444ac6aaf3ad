import type { Span } from '../span';
import type { Field } from './frontmatter';

/** Control characters, the line ends of old YAML, byte-order marks, and halves of characters. */
const UNUSUAL = /[^\n\r -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]|\r(?!\n)/;
const eol = String.raw`\r?\n`;
const words = String.raw`(?:[A-Za-z\u4e00-\u9fff](?:(?!: | #).)*?|\d+\.\d+\.\d+)(?<![\s:])`;
const quoted = String.raw`"[^"\\\r\n]*"|'[^'\r\n]*'`;
const block = String.raw`[>|]-?${eol}(?<indent>\k<margin> +)\S.*(?<=\S)(?:${eol}\k<indent>\S.*(?<=\S))*`;
const ENTRY = new RegExp(
  String.raw`(?<lead>(?<margin> *)(?<key>[A-Za-z][\w-]{0,63}):)(?:(?<gap> +)(?<typed>${words}|${quoted}|${block}))?${eol}`,
  'y',
);
/** Words that YAML does not read as text. */
const KEYWORD = /^(?:true|false|null)$/i;

function scalarOf(typed: string): Pick<Field, 'value' | 'style'> | undefined {
  if (/^["']/.test(typed)) return { value: typed.slice(1, -1), style: 'quoted' };
  if (/^[>|]/.test(typed)) {
    const [indicator = '', ...lines] = typed.split(/\r?\n +/);
    return { value: lines.join(typed[0] === '>' ? ' ' : '\n') + (indicator.endsWith('-') ? '' : '\n'), style: 'block' };
  }
  if (typed === 'true' || typed === 'false') return { value: typed === 'true', style: 'plain' };
  return KEYWORD.test(typed) ? undefined : { value: typed, style: 'plain' };
}

/** The entries from `from` on that stand at one margin, and where they end. */
function entriesAt(source: string, from: number, base: number): { fields: Field[]; end: number } {
  const fields: Field[] = [];
  let [at, ownMargin] = [from, from === 0 ? '' : undefined];
  for (;;) {
    ENTRY.lastIndex = at;
    const { lead = '', margin = '', key, gap = '', typed } = ENTRY.exec(source)?.groups ?? {};
    ownMargin ??= margin || ' ';
    if (!key || margin !== ownMargin || KEYWORD.test(key)) return { fields, end: at };
    const next = ENTRY.lastIndex;
    const { fields: children, end: after } =
      typed || margin ? { fields: [], end: next } : entriesAt(source, next, base);
    const map = {
      value: Object.fromEntries(children.map((child) => [child.key, child.value])),
      style: 'collection',
    } as const;
    const reading = typed ? scalarOf(typed) : children.length > 0 && map;
    if (!reading) return { fields, end: at };
    const start = base + at + margin.length;
    const valueStart = children[0]?.start ?? base + at + lead.length + gap.length;
    const end = children.at(-1)?.end ?? valueStart + (typed?.length ?? 0);
    const [keySpan, valueSpan] = [
      { start, end: start + key.length },
      { start: valueStart, end },
    ];
    fields.push({ key, start, end, keySpan, valueSpan, typedSpan: valueSpan, children, ...reading });
    at = after;
  }
}

/**
 * The fields of a header that holds only simple text and maps of it, which every edition of YAML reads alike; else
 * `undefined`. Most headers are such, and the two full parsers would take a tenth of the time of linting them.
 */
export function plainFields(text: string, content: Span): Field[] | undefined {
  const source = text.slice(content.start, content.end);
  if (UNUSUAL.test(source)) return undefined;
  const { fields, end } = entriesAt(source, 0, content.start);
  return end === source.length ? fields : undefined;
}
