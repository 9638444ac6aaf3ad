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

type Compute<Result> = (text: string) => Result;

function withCache<Result extends NonNullable<unknown>>(characters: number, compute: Compute<Result>): Compute<Result> {
  // Loaded here, since the command line never needs it.
  const { LRUCache }: typeof import('lru-cache') = require('lru-cache');
  const cache = new LRUCache<string, Result>({
    maxSize: characters,
    sizeCalculation: (_, text) => text.length + ENTRY_OVERHEAD,
  });
  const store = (text: string): Result => {
    const result = compute(text);
    cache.set(text, result);
    return result;
  };
  // The text is copied, since a slice would keep alive the whole document that it was cut from, once for every edit.
  return (text) => cache.get(text) ?? store(` ${text}`.slice(1));
}

/** Caches the result for the last text or, where edits are expected, for the latest `characters` of text. */
export function memoize<Result extends NonNullable<unknown>>(
  characters: number,
  compute: Compute<Result>,
): Compute<Result> {
  let cached: Compute<Result> | undefined;
  let last: { text: string; result: Result } | undefined;
  return (text) => {
    if (expectsEdits) cached ??= withCache(characters, compute);
    if (last?.text !== text) last = { text, result: (cached ?? compute)(text) };
    return last.result;
  };
}
