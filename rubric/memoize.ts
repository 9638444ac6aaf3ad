import type { LRUCache } from 'lru-cache';

/** What an entry costs beside its text, counted in characters. */
const ENTRY_OVERHEAD = 50;
/** A skill's text is cached several times over: by passage, by sentence and by clause. */
const COPIES_OF_A_SKILL = 5;

let expectsEdits = false;
let longestSkill = 0;
let checks = 0;

/**
 * Keeps results from one check to the next. After a keystroke, most of a skill's texts are those of the check before.
 * Where each skill is checked once, that costs more than it saves.
 */
export function expectEdits(): void {
  expectsEdits = true;
}

export function editsAreExpected(): boolean {
  return expectsEdits;
}

/** Makes room for a skill of this length. A cache that could not hold all of it would miss on every check. */
export function startCheck(length: number): void {
  checks++;
  if (length > longestSkill) longestSkill = 2 ** Math.ceil(Math.log2(length));
}

const capacity = (characters: number): number => 1 + characters + COPIES_OF_A_SKILL * longestSkill;
const sizeOf = (text: string): number => text.length + ENTRY_OVERHEAD;

function acrossChecks<Result extends NonNullable<unknown>>(
  characters: number,
  compute: (text: string) => Result,
): (text: string) => Result {
  let cache: LRUCache<string, Result> | undefined;
  return (text) => {
    const maxSize = capacity(characters);
    if (cache?.maxSize !== maxSize) {
      // Loaded here, since the command line never needs it.
      const library: typeof import('lru-cache') = require('lru-cache');
      cache = new library.LRUCache({ maxSize, sizeCalculation: (_, key) => sizeOf(key) });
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

/** Caches results for the skill that is being checked and, where edits are expected, for `characters` more. */
export function memoize<Result extends NonNullable<unknown>>(
  characters: number,
  compute: (text: string) => Result,
): (text: string) => Result {
  const lookUp = acrossChecks(characters, compute);
  // The rules ask about the same string many times in one check, and a plain Map answers far sooner than the cache.
  let known = new Map<string, Result>();
  let [check, size] = [checks, 0];
  return (text) => {
    let result = check === checks ? known.get(text) : undefined;
    if (result !== undefined) return result;
    result = expectsEdits ? lookUp(text) : compute(text);
    // A Map that is cleared stays in V8's old space, and carries each later entry there too.
    if (check !== checks || size > capacity(characters)) [known, check, size] = [new Map(), checks, 0];
    known.set(text, result);
    size += sizeOf(text);
    return result;
  };
}
