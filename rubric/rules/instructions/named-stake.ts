import type { Stake } from '../../instructions/stakes';
import type { Translate } from '../../language';
import { shown } from '../../shown';

/** Whether it is an order in words, as against a command or the name of a tool. */
const isInWords = ({ words }: Stake): boolean => /^[A-Z][a-z]+ |^[\u4e00-\u9fff]/.test(words);

/** A command as code, and an order in words as a quotation. */
export function named(stake: Stake, t: Translate): string {
  if (!isInWords(stake)) return shown(stake.words);
  const words = shown(stake.words.replace(/[.:。：]$|`/g, '')).slice(1, -1);
  return t(`"${words}"`, `“${words}”`);
}
