const HAN = String.raw`\p{sc=Han}`;
const NUMBER = String.raw`\p{N}+(?:[.:]\p{N}+)*`;
const WORD = String.raw`(?:(?!${HAN})[\p{L}\p{M}])+`;
const TOKEN = new RegExp(`${HAN}|${NUMBER}|${WORD}`, 'gu');
const IS_HAN = new RegExp(HAN, 'u');
const THOUSANDS_MARK = /(?<=\d),(?=\d{3})/g;
const INVISIBLE = /\p{Cf}/gu;
const LEAST_PHRASE_BYTES = 8;

/** A text without what a copy may differ in: case, spacing, punctuation, width. A Chinese character is one item. */
export function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().replace(INVISIBLE, '').replace(THOUSANDS_MARK, '').match(TOKEN) ?? [];
}

/** In English words, to which two Chinese characters are about equal. */
export function lengthOf(words: string[]): number {
  return words.reduce((total, word) => total + (IS_HAN.test(word) ? 0.5 : 1), 0);
}

/** Words as text again, for a message. */
export function spelled(words: string[]): string {
  return words.join(' ').replace(new RegExp(`(?<=${HAN}) (?=${HAN})`, 'gu'), '');
}

/** Words as a string in which a search finds whole words only. */
export const joined = (words: string[]): string => ` ${words.join(' ')} `;
export const keyOf = (text: string): string => joined(wordsOf(text));

export function isPhrase(text: string): boolean {
  const words = wordsOf(text);
  return lengthOf(words) >= 2 && Buffer.byteLength(words.join('')) >= LEAST_PHRASE_BYTES;
}
