import { nearest } from '../nearest';
import { FIELDS } from './fields';
import type { Field, Frontmatter } from './frontmatter';

const OTHER_WORDS = new Map([
  ['desc', 'description'],
  ['描述', 'description'],
  ['名称', 'name'],
  ['名字', 'name'],
  ['skillname', 'name'],
]);

const lettersOf = (key: string): string => key.toLowerCase().replace(/[\s_-]+/g, '');
const KEY_BY_LETTERS = new Map([...FIELDS.keys()].map((key) => [lettersOf(key), key]));
/** One letter turns a short key into another word (`mode`, `date`, `path`), so those must match more closely. */
const LONG_KEYS = [...KEY_BY_LETTERS.keys()].filter((letters) => letters.length > 6);
const sorted = (letters: string): string => [...letters].sort().join('');

/** The known field that an unknown key was meant to be, unless the frontmatter has that field as well. */
export function meantKey({ key, style, value }: Field, frontmatter: Pick<Frontmatter, 'field'>): string | undefined {
  if (FIELDS.has(key) || style === 'broken') return undefined;
  const letters = lettersOf(key);
  const isName = sorted(letters) === sorted('name') || /^(?:nam|nme|names)$/.test(letters);
  const close = nearest(letters, LONG_KEYS, letters.length > 9 ? 2 : 1);
  const meant = KEY_BY_LETTERS.get(close ?? letters) ?? OTHER_WORDS.get(letters) ?? (isName ? 'name' : undefined);
  return meant && !frontmatter.field(meant) && couldHold(meant, value) ? meant : undefined;
}

/**
 * Whether a key can only be the required field that it is near. `names`, `mean` and `description_zh` may be the
 * author's own keys, and so may either of two that are near the same field.
 */
export function isSurelyMeant(field: Field, meant: string, frontmatter: Frontmatter, folder: string): boolean {
  const letters = lettersOf(field.key);
  const hasRival = frontmatter.fields.some((other) => other !== field && meantKey(other, frontmatter) === meant);
  if (hasRival || typeof field.value !== 'string') return false;
  if (letters === meant || /^\p{Script=Han}+$/u.test(letters)) return true;
  if (letters.startsWith(meant)) return false;
  return meant === 'name' ? field.value === folder : letters.startsWith('d');
}

/** `content: finance` and `platform: ios` are the author's own keys, as their values show. */
function couldHold(key: string, value: unknown): boolean {
  const { type, values } = FIELDS.get(key) ?? {};
  return values ? values.includes(String(value)) : type !== 'list' || Array.isArray(value);
}

/** Whether a required field is absent, with no other finding to explain why. */
export function isPlainlyAbsent(key: string, frontmatter: Frontmatter): boolean {
  const { fields, strays, readable } = frontmatter;
  const mayHoldIt = (field: Field): boolean =>
    field.key === key ||
    meantKey(field, frontmatter) === key ||
    (field.style === 'broken' && String(field.value).includes(`${key}:`));
  return readable && strays.length === 0 && !fields.some(mayHoldIt);
}
