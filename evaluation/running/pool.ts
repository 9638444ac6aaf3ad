import { setMaxListeners } from 'node:events';
import type { Conversation } from '../../workspace/conversation';
import type { Budget, Cap } from './budget';

export interface PoolLimits {
  concurrency: number;
  budget: Budget;
  conversation: Pick<Conversation, 'signal' | 'notice'>;
}

/**
 * Works through some items in order, a bounded number at once, and tells which cap stopped it, if one did. The time cap
 * ends the work in hand; the money cap lets it finish, since it is being paid for. At a failure or a cancellation all
 * other work is ended and waited for, so that nothing outlives this call.
 */
export async function runConcurrently<Item>(
  items: Item[],
  { concurrency, budget, conversation }: PoolLimits,
  work: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<Cap | undefined> {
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
  await Promise.all(Array.from({ length: concurrency }, worker));
  failure.signal.throwIfAborted();
  if (done === items.length) return undefined;
  conversation.signal.throwIfAborted();
  return budget.reached();
}
