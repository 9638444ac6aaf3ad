export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

/** A value without the quotes or the block indicator that its author meant to put around it. */
export function unquoted(typed: string): string {
  const quote = typed[0];
  if (quote !== '"' && quote !== "'") return typed.replace(/^[>|][+-]?\s+/, '');
  const isClosed = typed.length > 1 && typed.endsWith(quote);
  const inner = typed.slice(1, isClosed ? -1 : undefined);
  const next = inner.indexOf(quote);
  // In `"a" or "b"`, the first quote is closed early: all of them belong to the text.
  const closesEarly = next > 0 && !/[\s\\(]/.test(inner[next - 1] ?? '') && /^[\s,.:;，。]/.test(inner.slice(next + 1));
  if (closesEarly && (quote === '"' || !isClosed)) return typed;
  return quote === '"' ? inner.replaceAll('\\"', '"') : inner.replaceAll("''", "'");
}

/** YAML for exactly this text, in the style that needs the fewest escapes. Wrapped lines stay wrapped. */
export function quoted(text: string, eol: string, margin = ''): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  if (lines.length > 1) return ['>-', ...lines.map((line) => line && `${margin}  ${line}`)].join(eol);
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}

const HASH = /(?<=^|\s)#/g;
const FINISHED_SENTENCE = /[.!?。！？"']\s+#$/;
const UNFINISHED_SENTENCE = /\b(?:to|in|on|the|an?|with|like|as|from|and|or)\s+#$/i;

/**
 * Where the first `#` stands that may begin the author's comment. `#42` inside a sentence is text, and so is `#general`
 * after a word that cannot end one.
 */
export function possibleComment(typed: string): number | undefined {
  const isText = (index: number): boolean => {
    const [before, next] = [typed.slice(Math.max(0, index - 40), index + 1), typed.charAt(index + 1)];
    return /\d/.test(next) ? !FINISHED_SENTENCE.test(before) : /\S/.test(next) && UNFINISHED_SENTENCE.test(before);
  };
  return [...typed.matchAll(HASH)].find(({ index }) => !isText(index))?.index;
}
