import * as z from 'zod';
import { totalUsage } from '../usage';
import { amount, eventReader, type Reading } from './reading';

const count = amount.catch(0);
const text = z.string().catch('');

/** A command that ends with an error still has the status `completed`. */
const metadata = z.object({ exit: z.number() }).catch({ exit: 0 });

const step = z.object({
  reason: z.string(),
  cost: count,
  tokens: z.object({
    input: count,
    output: count,
    reasoning: count,
    cache: z.object({ read: count, write: count }),
  }),
});

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal('tool_use'),
    part: z.object({
      tool: z.string(),
      state: z.object({ status: z.string(), input: z.unknown(), output: text, error: text, metadata }),
    }),
  }),
  z.object({ type: z.literal('step_finish'), part: step }),
  z.object({
    type: z.literal('error'),
    error: z.object({ name: text, data: z.object({ message: text, statusCode: z.number().optional() }).optional() }),
  }),
]);

/** There is no closing event: the last step's reason says how the run ended. */
function takeStep({ reason, cost, tokens }: z.infer<typeof step>, reading: Reading): void {
  const inputTokens = tokens.input + tokens.cache.read + tokens.cache.write;
  // It reports a cost of 0 for a model whose prices it does not know.
  const costUsd = cost || undefined;
  reading.usage = totalUsage([reading.usage, { inputTokens, outputTokens: tokens.output + tokens.reasoning, costUsd }]);
  if (reading.end?.kind === 'error') return;
  if (reason === 'stop') reading.end = { kind: 'answered' };
  else if (reason === 'length') reading.end = { kind: 'exhausted', limit: 'output' };
  else Object.assign(reading, { end: undefined, turns: reading.turns + 1 });
}

export const readOpenCodeEvent = eventReader(event, (seen, reading) => {
  if (seen.type === 'text') reading.say(seen.part.text);
  else if (seen.type === 'step_finish') takeStep(seen.part, reading);
  else if (seen.type === 'error') {
    const { name, data } = seen.error;
    reading.fail([name, data?.statusCode, data?.message].filter(Boolean).join(' '));
  } else {
    const { tool, state } = seen.part;
    reading.call(tool, tool, state.input);
    reading.returned(tool, state.output || state.error, state.status === 'error' || state.metadata.exit !== 0);
  }
});
