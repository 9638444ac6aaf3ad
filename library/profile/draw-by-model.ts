import * as z from 'zod';
import { askForJson, FENCE_RULE, fenced, isQuoted } from '../../evaluation/grading/judging/ask';
import type { Adviser } from '../../evaluation/runners/runner';
import type { Insight } from './insights';
import type { Drawer } from './learn';
import { holdsSecret, type Statement } from './statements';

const MAX_STATEMENTS = 150;
const MAX_KNOWN = 60;

const SYSTEM = `You read what one person typed to a coding agent, and note what would still be true of them in another
conversation: who they are, and how they like work to be done. Leave out whatever concerns only the task at hand, and
anything secret. Most conversations hold nothing of the kind. ${FENCE_RULE}

Reply with JSON: {"insights": [{"text": "one short sentence in the person's language", "quote": "their words, copied
exactly", "repeats": "the id of the known insight that says the same, or null"}]}`;

const replySchema = z.object({
  insights: z.array(z.object({ text: z.string(), quote: z.string(), repeats: z.string().nullish() })),
});

/** All that the model is sent of a conversation: the user's own sentences, without those that hold a secret. */
export function drawingQuestion(statements: Statement[], known: Insight[]): { system: string; prompt: string } {
  const listed = known.slice(-MAX_KNOWN).map(({ id, text }) => `${id}: ${text}`);
  const typed = statements.slice(0, MAX_STATEMENTS).map(({ text }) => text);
  return {
    system: SYSTEM,
    prompt: `${fenced('KNOWN INSIGHTS', listed.join('\n'))}\n\n${fenced('TYPED', typed.join('\n'))}`,
  };
}

/** A model also sees a wish that is put in other words. What it cannot quote from the user is dropped. */
export function drawByModel(adviser: Adviser, signal: AbortSignal): Drawer {
  return async (statements, known) => {
    const { value } = await askForJson(adviser, { ...drawingQuestion(statements, known), signal }, replySchema);
    return value?.insights.flatMap((insight) => {
      const text = insight.text.replace(/(?:[\s\p{Cc}\p{Cf}]|<!--|-->)+/gu, ' ').trim();
      const quote = statements.find((statement) => isQuoted(insight.quote, statement.text));
      return quote && text && !holdsSecret(text) ? { text, quote, repeats: insight.repeats ?? undefined } : [];
    });
  };
}
