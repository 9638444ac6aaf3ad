/** What an entry costs beside its text, counted in characters. */
const ENTRY_OVERHEAD = 50;

let expectsEdits = false;
let checks = 0;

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

/** A cache forgets only between checks, so that it holds all of a skill, however long that is. */
export function beginCheck(): void {
  checks++;
}

/** The two generations are objects, whose keys V8 compares by address. A Map would compare their characters. */
function withCache<Result>(characters: number, compute: (text: string) => Result): (text: string) => Result {
  const generation = (): Record<string, Result | undefined> => Object.create(null);
  let [newer, older, added, check] = [generation(), generation(), 0, checks];
  const store = (text: string): Result => {
    if (older[text] === undefined) added += text.length + ENTRY_OVERHEAD;
    // The text is copied, since a slice would keep alive the whole document that it was cut from, once for every edit.
    const result = older[text] ?? compute(` ${text}`.slice(1));
    newer[text] = result;
    return result;
  };
  return (text) => {
    if (check !== checks && added > characters) [newer, older, added] = [generation(), newer, 0];
    check = checks;
    return newer[text] ?? store(text);
  };
}

/**
 * Caches the result for the last text. Where edits are expected, it keeps every text that is in use, and one that is
 * not until `characters` of new text have come after it.
 */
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
