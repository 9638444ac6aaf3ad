import * as z from 'zod';
import { amount, eventReader, type Reading } from './reading';

const tokens = amount.optional();

const item = z.looseObject({
  id: z.string().catch(''),
  type: z.string(),
  text: z.string().catch(''),
  command: z.string().optional().catch(undefined),
  aggregated_output: z.string().catch(''),
  status: z.string().catch(''),
});

const event = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['item.started', 'item.completed']), item }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: tokens, cached_input_tokens: tokens, output_tokens: tokens }).catch({}),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

/** `error` items are warnings: they also occur in runs that succeed. */
const NOT_TOOLS = ['agent_message', 'reasoning', 'error', 'todo_list'];

function takeItem(seen: z.infer<typeof item>, isComplete: boolean, reading: Reading): void {
  const { id, type, text, command, aggregated_output: output, status, ...rest } = seen;
  if (type === 'agent_message' && isComplete) reading.say(text);
  if (NOT_TOOLS.includes(type)) return;
  reading.call(id, type, command ?? rest);
  if (!isComplete) return;
  reading.returned(id, output, status === 'failed' || status === 'declined');
  // Its events do not mark requests to the model, so each tool call counts as a turn.
  reading.turns += 1;
}

export const readCodexEvent = eventReader(event, (seen, reading) => {
  if (seen.type === 'turn.completed') {
    const { input_tokens, cached_input_tokens, output_tokens } = seen.usage;
    reading.usage = { inputTokens: input_tokens, cacheReadTokens: cached_input_tokens, outputTokens: output_tokens };
    reading.end = { kind: 'answered' };
  } else if (seen.type === 'turn.failed') reading.fail(seen.error.message);
  else if (seen.type === 'error') reading.retrying = seen.message;
  else takeItem(seen.item, seen.type === 'item.completed', reading);
});
