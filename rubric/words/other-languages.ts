const SAMPLE = 3000;
const letter = /[^\s\d!-@[-`{-~]/g;
/** Cyrillic, Hebrew, Arabic, the scripts of India and Thailand, kana and hangul. */
const otherLetter = /[\u0400-\u0e7f\u3041-\u30fa\uac00-\ud7af]/g;

const wordOf = (words: string): RegExp => new RegExp(`(?<!\\S)(?:${words.replaceAll(' ', '|')})(?= )`, 'gi');
const commonEnglish = wordOf('the and to of for with is if that or when');
/** The commonest words of Spanish, Portuguese, French, Italian, German, Dutch, Polish, Turkish, Indonesian and Vietnamese. */
const commonElsewhere = wordOf(
  'de que para el los las una uma não com por en et le les des une pour di il che della der und das mit für ein het een ' +
    'się nie oraz bir ve için yang dan untuk và của các khi',
);

/** Whether prose is in a language that has no word lists. That it lacks their words then says nothing about it. */
export function isOtherLanguage(prose: string): boolean {
  const count = (pattern: RegExp): number => prose.slice(0, SAMPLE).match(pattern)?.length ?? 0;
  const otherLetters = count(otherLetter);
  if (otherLetters > 0 && otherLetters > count(letter) * 0.15) return true;
  const elsewhere = count(commonElsewhere);
  return elsewhere > 1 && elsewhere > count(commonEnglish) && elsewhere > count(letter) / 150;
}
