import { distance } from 'fastest-levenshtein';

/** The candidate that the fewest edits lead to, if that is at most `maxEdits`. */
export function nearest(word: string, candidates: Iterable<string>, maxEdits: number): string | undefined {
  let best: string | undefined;
  let fewest = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const edits = distance(word, candidate);
    if (edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}
