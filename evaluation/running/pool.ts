import { setMaxListeners } from 'node:events';
import type { RunContext } from '../planning/design';

/**
 * Works through some items in order, a bounded number at once, and tells which cap stopped it, if one did. The time cap
 * ends the work in hand; the money cap lets it finish, since it is being paid for. At a failure or a cancellation all
 * other work is ended and waited for, so that nothing outlives this call.
 */
export async function workThrough<Item>(
  items: Item[],
  { settings, budget, conversation }: Pick<RunContext, 'settings' | 'budget' | 'conversation'>,
  work: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<'time' | 'cost' | undefined> {
  const failure = new AbortController();
  const timeUp = budget.timeUp();
  const signal = AbortSignal.any([conversation.signal, timeUp, failure.signal]);
  setMaxListeners(0, signal);
  const queue = items.values();
  let done = 0;
  const worker = async (): Promise<void> => {
    for (const item of queue) {
      if (signal.aborted || budget.reached()) return;
      try {
        await work(item, signal);
        if (++done < items.length) budget.requireCost(conversation.notice);
      } catch (error) {
        if (!signal.aborted) failure.abort(error);
      }
    }
  };
  await Promise.all(Array.from({ length: settings.concurrency }, worker));
  failure.signal.throwIfAborted();
  if (done === items.length) return undefined;
  conversation.signal.throwIfAborted();
  return budget.reached();
}
