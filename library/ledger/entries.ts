import type { Prediction, Settlement, Unstamped } from './events';
import { appendEvent } from './file';
import type { Ledger } from './parse';

export type EntryState = 'predicted' | Settlement['outcome'];

export interface Entry {
  prediction: Prediction;
  state: EntryState;
  /** The settlement that decides. Absent while there is none, or only an agent's word. */
  settlement?: Settlement;
  /** All that was said of it, oldest first. */
  history: Settlement[];
}

const RANK: Record<Settlement['source'], number> = { check: 2, person: 2, judge: 1, agent: 0 };

/** Records what is about to be tried, and returns the entry's id. */
export function predict(root: string, prediction: Omit<Unstamped<Prediction>, 'type'>): string {
  return appendEvent(root, { ...prediction, type: 'prediction' });
}

/** Records how an entry came out. It may be settled again: the best source decides, and among equals the latest. */
export function settle(root: string, settlement: Omit<Unstamped<Settlement>, 'type'>): void {
  appendEvent(root, { ...settlement, type: 'settlement' });
}

function decisive(history: Settlement[]): Settlement | undefined {
  // A later result of an evaluation includes the runs of the earlier ones, so the latest decides whatever its source.
  const lastLook = history.findLast(({ measurement }) => measurement);
  return history
    .filter((each) => RANK[each.source] > 0 && (!each.measurement || each === lastLook))
    .sort((a, b) => RANK[a.source] - RANK[b.source])
    .at(-1);
}

/** Each prediction with what became of it, oldest first. */
export function entriesOf({ events }: Ledger): Entry[] {
  const histories = new Map<string, Settlement[]>();
  for (const event of events) {
    if (event.type !== 'settlement') continue;
    histories.set(event.entry, [...(histories.get(event.entry) ?? []), event]);
  }
  return events
    .filter((event) => event.type === 'prediction')
    .map((prediction) => {
      const history = histories.get(prediction.id) ?? [];
      const settlement = decisive(history);
      const state = settlement?.outcome ?? (history.length > 0 ? 'unverified' : 'predicted');
      return { prediction, state, settlement, history };
    });
}
