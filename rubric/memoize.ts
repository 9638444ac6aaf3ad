import type { LRUCache } from 'lru-cache';

/** What an entry costs beside its text, counted in characters. */
const ENTRY_OVERHEAD = 50;
/** A skill's text is cached several times over: by passage, by sentence and by clause. */
const COPIES_OF_A_SKILL = 5;

let expectsEdits = false;
let longestSkill = 0;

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

/** Makes room for a skill of this length. A cache that could not hold all of it would miss on every check. */
export function reserveFor(length: number): void {
  if (length > longestSkill) longestSkill = 2 ** Math.ceil(Math.log2(length));
}

function withCache<Result extends NonNullable<unknown>>(
  characters: number,
  compute: (text: string) => Result,
): (text: string) => Result {
  let cache: LRUCache<string, Result> | undefined;
  return (text) => {
    const maxSize = 1 + characters + COPIES_OF_A_SKILL * longestSkill;
    if (cache?.maxSize !== maxSize) {
      // Loaded here, since the command line never needs it.
      const library: typeof import('lru-cache') = require('lru-cache');
      cache = new library.LRUCache({ maxSize, sizeCalculation: (_, key) => key.length + ENTRY_OVERHEAD });
    }
    const known = cache.get(text);
    if (known !== undefined) return known;
    // The text is copied, since a slice would keep alive the whole document that it was cut from, once for every edit.
    const copy = ` ${text}`.slice(1);
    const result = compute(copy);
    cache.set(copy, result);
    return result;
  };
}

/** Caches the result for the last text or, where edits are expected, for the open skill and `characters` more. */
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
