import { hashOf } from '../../workspace/fingerprint';
import { UserError } from '../../workspace/user-error';
import { readTranscript } from '../transcripts/read';
import { changeInsights, type Insight, loadInsights } from './insights';
import { dequeue, type Queued, queued } from './queue';
import { isSameWish, isStandingWish, type Statement, statementsIn } from './statements';

/** A wish that was found in a conversation. */
export interface Drawn {
  text: string;
  quote: Statement;
  /** The known insight that it repeats, where whoever drew it could tell. */
  repeats?: string;
}

/** `undefined` where it got no usable answer. */
export type Drawer = (statements: Statement[], known: Insight[]) => Promise<Drawn[] | undefined>;

/** Finds wishes by their wording, which is free and sends nothing. */
export const drawByWording: Drawer = async (statements) =>
  statements.filter(({ text }) => isStandingWish(text)).map((quote) => ({ text: quote.text, quote }));

export interface Waiting {
  entry: Queued;
  statements: Statement[];
  /** Why its transcript, or a part of it, could not be read. Hosts delete old ones. */
  fault?: string;
}

export function waitingConversations(): Waiting[] {
  return queued().map((entry) => {
    try {
      const { turns, warning } = readTranscript(entry.transcript);
      return { entry, statements: statementsIn(turns), fault: warning };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { entry, statements: [], fault: error.message };
    }
  });
}

function note(insights: Insight[], { text, quote, repeats }: Drawn, { session, transcript, at }: Queued): void {
  const known = insights.find(
    (each) =>
      each.id === repeats || each.text === text || each.sightings.some((seen) => isSameWish(seen.quote, quote.text)),
  );
  const sighting = { session, transcript, at: quote.at ?? at, quote: quote.text };
  // A forked conversation has a new id, and its parent's messages with their old times.
  const isCounted = known?.sightings.some(
    (seen) =>
      seen.session === session || seen.transcript === transcript || (seen.at === quote.at && seen.quote === quote.text),
  );
  // The letter keeps an id from being read as a line number.
  if (!known) insights.push({ id: `a${hashOf(text).slice(0, 6)}`, text, state: 'open', sightings: [sighting] });
  else if (!isCounted) known.sightings.push(sighting);
}

/** Draws insights from each conversation, which leaves the queue once they are saved. None enters the profile here. */
export async function learn(conversations: Waiting[], draw: Drawer): Promise<void> {
  for (const { entry, statements } of conversations) {
    const drawn = statements.length > 0 ? await draw(statements, loadInsights()) : [];
    if (!drawn) continue;
    await changeInsights((insights) => {
      for (const each of drawn) note(insights, each, entry);
    });
    dequeue(entry);
  }
}
