import { FIELDS } from './fields';
import type { Field } from './frontmatter';
import { javaScriptReading } from './javascript-reading';
import { oneLine, unquoted } from './quoting';

/** A way in which YAML, without complaint, reads something other than the text that was typed. */
export type Change =
  | { kind: 'comment' | 'marker' | 'escape' | 'list' | 'map' | 'date' | 'boolean' | 'nothing' }
  | { kind: 'wrapped'; key: string }
  | { kind: 'number'; value: number };

const PROSE_FIELDS = ['description', 'when_to_use', 'compatibility', 'short-description'];
const WINDOWS_PATH = /\b[A-Za-z]:\\[^\\]|[\s"'`(]\.{1,2}\\[nrt]\w+[\\.]/;
const RARE_ESCAPE = /(?<!\\)(?:\\\\)*\\[0abefvNLP_]/;
/** Booleans in YAML 1.1, which the usual Python parser follows. */
const OLD_BOOLEAN = /^(?:yes|no|on|off)$/i;

/** What the author typed as a field's value, as one line. */
export function typedText({ typedSpan }: Field, text: string): string {
  return oneLine(unquoted(text.slice(typedSpan.start, typedSpan.end)));
}

/** Only a field that should hold text can be changed. `parent` is the map that holds it. */
export function changeOf(field: Field, text: string, parent?: Field): Change | undefined {
  if (!parent && FIELDS.get(field.key)?.type !== 'text') return undefined;
  const { style, valueSpan, typedSpan } = field;
  const source = text.slice(valueSpan.start, valueSpan.end);
  const isRequired = !parent && (field.key === 'name' || field.key === 'description');
  if (style === 'collection') {
    const isSlip = !parent && (isRequired || field.key === 'argument-hint' || /^[[{]/.test(source));
    return isSlip ? { kind: Array.isArray(field.value) ? 'list' : 'map' } : undefined;
  }
  if (style === 'quoted') {
    const isMangled = source.startsWith('"') && (WINDOWS_PATH.test(source) || RARE_ESCAPE.test(source));
    return isMangled && typedSpan.end === valueSpan.end && typedSpan.start === valueSpan.start
      ? { kind: 'escape' }
      : undefined;
  }
  if (style !== 'plain') return undefined;
  const [, anchor, tag] = /^(?:&(\S+)|(!)\s)/.exec(text.slice(typedSpan.start, typedSpan.end)) ?? [];
  if (tag || (anchor && !text.includes(`*${anchor}`))) return { kind: 'marker' };
  return cutByComment(field, source, text) ?? retyped(field.value, source, isRequired);
}

function cutByComment({ key, valueSpan, typedSpan }: Field, source: string, text: string): Change | undefined {
  const rest = text.slice(valueSpan.end, typedSpan.end).trimStart();
  if (!rest.startsWith('#')) return undefined;
  const isProse = PROSE_FIELDS.includes(key);
  // `#42` and `#general` are words. `# note` is a comment, unless it stands in the middle of a sentence.
  if (/^#+[^\s#]/.test(rest)) return isProse || key === 'argument-hint' || !source ? { kind: 'comment' } : undefined;
  return isProse && source && !/[.!?。！？]$/.test(source) ? { kind: 'comment' } : undefined;
}

function retyped(value: unknown, source: string, isRequired: boolean): Change | undefined {
  if (!source) return undefined;
  const reading = /^[\d+-][\d:_TZ .-]*$/.test(source) ? javaScriptReading(`value: ${source}`) : undefined;
  const read = reading && 'data' in reading ? reading.data.value : value;
  if (read instanceof Date) return { kind: 'date' };
  if (OLD_BOOLEAN.test(source)) return { kind: 'boolean' };
  if (typeof read === 'string' || (!isRequired && String(read) === source)) return undefined;
  if (typeof read === 'number') return { kind: 'number', value: read };
  return { kind: read === null ? 'nothing' : 'boolean' };
}
