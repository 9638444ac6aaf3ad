import { FIELDS } from './fields';
import type { Field } from './frontmatter';
import { meantKey } from './misspelling';

const WRAPPING_FIELDS = ['description', 'when_to_use'];
/** `Use when` is the start of a sentence. `Last Updated` and `last updated` may be the author's own keys. */
const SENTENCE_START = /^\p{Lu}\S* .*\p{Ll}|^\S+ \S+ \S/u;
const TITLE_CASE = /^(?:\p{Lu}\S* ?){1,3}$/u;
const DESCRIPTION_LEAD_IN =
  /^(?:Triggers?|Examples?|Usage|Keywords|Note|NOTE|IMPORTANT|Supports|Covers|Includes)$|^(?:use|trigger|activate)\w* |触发|适用|使用|场景|关键词|例如/i;
const UNFINISHED = /(?:[,，、;；]|\b(?:an?|the|and|or|for|of|to|with|these|following|as))$/i;

function continues(previous: Field, field: Field): boolean {
  const { key, style, value } = field;
  if (!WRAPPING_FIELDS.includes(previous.key) || previous.style === 'broken' || typeof previous.value !== 'string')
    return false;
  if (FIELDS.has(key) || style === 'broken' || style === 'collection' || typeof value !== 'string') return false;
  const isUnfinished = UNFINISHED.test(previous.value.trim());
  // Any other key in this form is one that the author chose, such as `triggers`.
  if (/^[a-z0-9_-]+$/.test(key)) return isUnfinished;
  return isUnfinished || DESCRIPTION_LEAD_IN.test(key) || (SENTENCE_START.test(key) && !TITLE_CASE.test(key));
}

/** The fields, with each line that YAML took for a key given back to the description that it continues. */
export function withWrappedLines(fields: Field[]): Field[] {
  const lookup = { field: (key: string) => fields.find((field) => field.key === key) };
  const result: Field[] = [];
  for (const field of fields) {
    const previous = result.at(-1);
    if (previous && continues(previous, field) && !meantKey(field, lookup)) {
      previous.end = field.end;
      previous.typedSpan = { start: previous.typedSpan.start, end: field.typedSpan.end };
      previous.change = { kind: 'wrapped', key: field.key };
    } else result.push(field);
  }
  return result;
}
