import { excerpt } from '../../../workspace/excerpt';
import { firstMatch } from '../../runners/pattern';
import { withoutSecrets } from '../../runners/secrets';

/** `flags` makes sense only for a pattern, and `ignoreCase` only for plain text. */
interface Search {
  type: string;
  value: string;
  ignoreCase?: boolean;
  flags?: string;
}

const CONTEXT = 40;

/** Text that looks the same is the same, whichever system wrote it. */
const plain = (text: string): string => text.normalize().replaceAll('\r\n', '\n');

export const quoted = (text: string): string => excerpt(withoutSecrets(text), 200);

/** Cut between words, since half a key would no longer be recognised and hidden. */
function wordsAround(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  return [
    start > CONTEXT ? before.replace(/^[\w.-]+/, '') : before,
    text.slice(start, end),
    end + CONTEXT < text.length ? after.replace(/[\w.-]+$/, '') : after,
  ].join('');
}

/** What a check's text or pattern finds in a text, as a quotation. */
export function search({ type, value, ignoreCase, flags = '' }: Search, written: string): string | undefined {
  const [text, wanted] = [plain(written), plain(value)];
  if (type.endsWith('regex')) {
    // A program ends its output with a line break, which `$` does not look past in JavaScript.
    const match =
      firstMatch(wanted, flags, text) ?? (/\s$/.test(text) ? firstMatch(wanted, flags, text.trimEnd()) : undefined);
    return match === undefined ? undefined : quoted(match);
  }
  const fold = (each: string): string => (ignoreCase ? each.toLowerCase() : each);
  const at = fold(text).indexOf(fold(wanted));
  return at < 0 ? undefined : quoted(wordsAround(text, at, at + value.length));
}
