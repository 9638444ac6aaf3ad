const HAN = String.raw`\p{sc=Han}`;
const NUMBER = String.raw`\p{N}+(?:[.:]\p{N}+)*`;
const WORD = String.raw`(?:(?!${HAN})[\p{L}\p{M}])+`;
const TOKEN = new RegExp(`${HAN}|${NUMBER}|${WORD}`, 'gu');
const IS_HAN = new RegExp(HAN, 'u');
const THOUSANDS_MARK = /(?<=\d),(?=\d{3})/g;
const INVISIBLE = /\p{Cf}/gu;
const LEAST_PHRASE_BYTES = 8;

/** Splits a text into words, ignoring case, spacing, punctuation and width. Each Chinese character is one item. */
export function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().replace(INVISIBLE, '').replace(THOUSANDS_MARK, '').match(TOKEN) ?? [];
}

/** Measures length in English words, counting two Chinese characters as one word. */
export function lengthOf(words: string[]): number {
  return words.reduce((total, word) => total + (IS_HAN.test(word) ? 0.5 : 1), 0);
}

/** Joins words back into text for a message. */
export function toText(words: string[]): string {
  return words.join(' ').replace(new RegExp(`(?<=${HAN}) (?=${HAN})`, 'gu'), '');
}

/** Joins words with separators, so that a substring search matches only whole words. */
export const joined = (words: string[]): string => ` ${words.join(' ')} `;
export const keyOf = (text: string): string => joined(wordsOf(text));

export function isPhrase(text: string): boolean {
  const words = wordsOf(text);
  return lengthOf(words) >= 2 && Buffer.byteLength(words.join('')) >= LEAST_PHRASE_BYTES;
}
