import type { TextEdit } from '../finding';
import type { LoadFault } from '../hosts/host';
import { lineAt } from '../lines';
import { FIELDS } from './fields';
import { type Field, readFrontmatter } from './frontmatter';
import { javaScriptReading } from './javascript-reading';
import { quoted, unquoted } from './quoting';

export type Slip = 'separator' | 'colon' | 'symbol' | 'list-item' | 'quotes' | 'indent' | 'wrapping' | 'other';

const NESTED_START = /^(?:-\s|["']?[\w.-]+["']?:(?:\s|$))/;
const NESTED_VALUE = /^([ \t]*(?:- +)?[\w.-]+: +|[ \t]*- +(?![\w.-]+:(?: |$)))(\S.*)$/gm;
const ODD_MARGIN = /^ *[\t\u00A0\u3000][ \t\u00A0\u3000]*/gm;

function partsOf(
  { keySpan, valueSpan, key }: Field,
  text: string,
): { separator: string; value: string; nested: boolean } {
  const separator = text.slice(keySpan.end, valueSpan.start);
  const value = text.slice(valueSpan.start, valueSpan.end);
  const nested = /[\r\n]/.test(separator) && NESTED_START.test(value) && FIELDS.get(key)?.type !== 'text';
  return { separator, value, nested };
}

/** Quotes would make text of it, which is as wrong. */
const needsMap = ({ key }: Field): boolean => FIELDS.get(key)?.type === 'map';

/** Whether all that is wrong with an entry is a line at the margin, inside quotes or brackets. */
function isWrappedInside(entry: string): boolean {
  return /^[^:]+: +["'[{].*[\r\n]\S/s.test(entry) && 'data' in javaScriptReading(entry);
}

/** An item of an inline list: quoted text, or words in which a comma stands only inside brackets. */
const LIST_ITEM = /"[^"]*"|'[^']*'|(?=[^\s,])(?:\[[^[\]]*\]|\{[^{}]*\}|[^,[\]{}])*(?<!\s)/g;

/** An inline list with quotes around each item that needs them; `undefined` where that does not make it a list. */
function withItemsQuoted({ key }: Field, value: string): string | undefined {
  const items = /^\[(.*)\]$/s.exec(value)?.[1];
  if (!items || ['text', 'map'].includes(FIELDS.get(key)?.type ?? '')) return undefined;
  const requoted = items.replace(LIST_ITEM, (item) => (!item || fieldIn(`key: [${item}]`) ? item : quoted(item, ' ')));
  return Array.isArray(fieldIn(`key: [${requoted}]`)?.value) ? `[${requoted}]` : undefined;
}

/** Why a field does not parse, and so what hosts make of it: several of them repair the commonest slips. */
export function slipOf(field: Field, text: string): { slip: Slip; fault: LoadFault } {
  const { separator, value, nested } = partsOf(field, text);
  const whole = text.slice(lineAt(text, field.start).start, field.end);
  const invalid = (slip: Slip): { slip: Slip; fault: LoadFault } => ({ slip, fault: 'invalid-yaml' });
  if (!/^[ \t]*:(?:[ \t\r\n]|$)/.test(separator + value)) return invalid('separator');
  if (/^\t/m.test(whole)) return { slip: 'indent', fault: 'tab-indent' };
  if (whole.search(ODD_MARGIN) >= 0) return invalid('indent');
  if (isWrappedInside(whole)) return { slip: 'wrapping', fault: 'unindented-wrap' };
  if (nested && /: .*: /.test(value)) return { slip: 'colon', fault: 'nested-colon' };
  if (nested) return invalid(/(?:^[ \t]*-|:) +[*@`%]/m.test(value) ? 'symbol' : 'other');
  if (/^["']/.test(value)) return invalid('quotes');
  if (/[\r\n][^\s]/.test(value)) return invalid('wrapping');
  const isOneLine = !/[\r\n]/.test(separator + value);
  if (needsMap(field)) return { slip: 'other', fault: isOneLine ? 'unquoted-colon' : 'invalid-yaml' };
  if (withItemsQuoted(field, value))
    return isOneLine ? { slip: 'list-item', fault: 'leading-symbol' } : invalid('list-item');
  if (isOneLine && value.includes(': ')) return { slip: 'colon', fault: 'unquoted-colon' };
  if (isOneLine && /^[[{@`!]/.test(value)) return { slip: 'symbol', fault: 'leading-symbol' };
  if (isOneLine && /^[*%>|]/.test(value)) return { slip: 'symbol', fault: 'leading-star' };
  if (isOneLine && value.endsWith(':')) return { slip: 'colon', fault: 'final-colon' };
  if (/:(?:\s|$)/.test(value)) return invalid('colon');
  return invalid(/^(?:[[{@`!*%>|,\]}]|[-?] )/.test(value) ? 'symbol' : 'other');
}

function fieldIn(entry: string): Field | undefined {
  const { fields, strays } = readFrontmatter(`---\n${entry}\n---\n`);
  return fields.length === 1 && strays.length === 0 && fields[0]?.style !== 'broken' ? fields[0] : undefined;
}

/** Whether a later line of a broken value may have been meant as something else: a field, or the start of the body. */
export function mayHoldMore(field: Field, text: string): boolean {
  const [, ...later] = text.slice(field.valueSpan.start, field.valueSpan.end).split(/\r\n?|\n/);
  return later.some(
    (line, index) =>
      /^\s*[a-z_-]+:\s|^[\p{L}_-]+[:：]|^[#<=>[{]/u.test(line) || (/^\S/.test(line) && later[index - 1]?.trim() === ''),
  );
}

/** An edit after which a broken field parses and says what was typed; `undefined` where there is none. */
export function repairOf(field: Field, text: string, eol: string): TextEdit | undefined {
  const { separator, value, nested } = partsOf(field, text);
  const start = lineAt(text, field.start).start;
  const key = text.slice(field.keySpan.start, field.keySpan.end);
  const lineBreak = /[\r\n].*/s.exec(separator)?.[0];
  const respaced = `${key}:${lineBreak ?? ' '}${value}`.replace(ODD_MARGIN, (margin) =>
    margin.replace(/[\t\u3000]/g, '  ').replaceAll('\u00A0', ' '),
  );
  const requoted = nested
    ? respaced.replace(NESTED_VALUE, (line, lead: string, typed: string) =>
        fieldIn(`key: ${typed}`) ? line : lead + quoted(unquoted(typed), eol),
      )
    : `${key}: ${withItemsQuoted(field, value) ?? quoted(unquoted(value), eol)}`;
  const indented = isWrappedInside(respaced) ? respaced.replace(/\n(?=.)/g, '\n  ') : respaced;
  const candidates = needsMap(field) && !nested ? [indented] : [indented, requoted];
  const entry = candidates.find((candidate) => {
    const reread = fieldIn(candidate);
    return reread && !reread.change;
  });
  return entry === undefined ? undefined : { start, end: field.end, text: entry.trimEnd() };
}
