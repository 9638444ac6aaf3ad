/** What an entry costs beside its text, counted in characters. */
const ENTRY_OVERHEAD = 50;

let expectsEdits = false;

/**
 * Turns the caches on. After a keystroke, most of a skill's texts are those of the check before. Where each skill is
 * checked once, caching costs more than it saves.
 */
export function expectEdits(): void {
  expectsEdits = true;
}

export function editsAreExpected(): boolean {
  return expectsEdits;
}

/**
 * Keeps the results for at least the latest `characters` of text, in two generations. They are objects, since V8 then
 * compares a text by its address from its second lookup on; a Map compares its characters every time.
 */
function withCache<Result>(characters: number, compute: (text: string) => Result): (text: string) => Result {
  const generation = (): Record<string, Result | undefined> => Object.create(null);
  let [newer, older, size] = [generation(), generation(), 0];
  const store = (text: string): Result => {
    // The text is copied, since a slice would keep alive the whole document that it was cut from, once for every edit.
    const result = older[text] ?? compute(` ${text}`.slice(1));
    if (size > characters) [newer, older, size] = [generation(), newer, 0];
    size += text.length + ENTRY_OVERHEAD;
    newer[text] = result;
    return result;
  };
  return (text) => newer[text] ?? store(text);
}

/** Caches the result for the last text or, where edits are expected, for the latest `characters` of text. */
export function memoize<Result extends NonNullable<unknown>>(
  characters: number,
  compute: (text: string) => Result,
): (text: string) => Result {
  const cached = withCache(characters, compute);
  let last: { text: string; result: Result } | undefined;
  return (text) => {
    if (expectsEdits) return cached(text);
    if (last?.text !== text) last = { text, result: compute(text) };
    return last.result;
  };
}
