import { hashOf } from '../workspace/fingerprint';
import { wordsOf } from './gate/words';

/** With fewer cases on a side, one odd case would decide all that is learned or tested. */
const LEAST_ON_A_SIDE = 2;
export const LEAST_TO_SPLIT = 2 * LEAST_ON_A_SIDE;

interface Splittable {
  prompt: string;
  split?: 'dev' | 'holdout';
}

export interface Split<Item> {
  /** What the teacher and the editor may see. */
  learning: Item[];
  heldOut: Item[];
}

/** Gives the same key to cases with the same prompt, which must stay on the same side of the split. */
export function promptKey({ prompt }: Splittable): string {
  return hashOf(wordsOf(prompt)).slice(0, 12);
}

/**
 * Holds out about half, the same half each time. The author's own marks come first; a prompt that an editor has `seen`
 * in an earlier loop can never test its work. `undefined` where there are too few.
 */
export function splitCases<Item extends Splittable>(items: Item[], seen: ReadonlySet<string>): Split<Item> | undefined {
  const keys = [...new Set(items.map(promptKey))].sort();
  const marked = (side: Splittable['split']): Set<string> =>
    new Set(items.filter(({ split }) => split === side).map(promptKey));
  const [held, dev] = [marked('holdout'), marked('dev')];
  // If the author marked only held-out cases, all the others are for learning.
  const wanted = held.size >= LEAST_ON_A_SIDE && dev.size === 0 ? held.size : Math.ceil(keys.length / 2);
  for (const key of keys) if (held.size < wanted && !dev.has(key) && !seen.has(key)) held.add(key);
  if (Math.min(held.size, keys.length - held.size) < LEAST_ON_A_SIDE) return undefined;
  return {
    learning: items.filter((item) => !held.has(promptKey(item))),
    heldOut: items.filter((item) => held.has(promptKey(item))),
  };
}

/** For too few cases to split: the editing model sees none, and is tested on those that it has never seen. */
export function holdAllOut<Item extends Splittable>(items: Item[], seen: ReadonlySet<string>): Split<Item> {
  return { learning: [], heldOut: items.filter((item) => item.split === 'holdout' || !seen.has(promptKey(item))) };
}

/** No model wrote an author's candidate, so it is tested on every case, unless the author marked some as held out. */
export function splitForAuthor<Item extends Splittable>(items: Item[]): Split<Item> {
  const marked = items.filter(({ split }) => split === 'holdout');
  return { learning: [], heldOut: marked.length > 0 ? marked : items };
}
