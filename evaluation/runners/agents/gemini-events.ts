import * as z from 'zod';
import { totalUsage } from '../usage';
import { amount, eventReader, type Reading } from './reading';

const tokens = amount.optional();
const text = z.string().catch('');
const fault = z.object({ type: text, message: text }).optional();

const result = z.object({
  type: z.literal('result'),
  status: z.string(),
  error: fault,
  stats: z.object({ input_tokens: tokens, cached: tokens, output_tokens: tokens }).catch({}),
});

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({ type: z.literal('tool_use'), tool_id: z.string(), tool_name: z.string(), parameters: z.unknown() }),
  z.object({ type: z.literal('tool_result'), tool_id: z.string(), status: z.string(), output: text, error: fault }),
  z.object({ type: z.literal('error'), message: z.string() }),
  result,
]);

/** A message comes in pieces. */
function takePiece(piece: string, reading: Reading): void {
  const isContinued = reading.transcript.at(-1)?.type === 'message';
  if (isContinued) reading.transcript.pop();
  reading.say((isContinued ? reading.answer : '') + piece);
}

function takeResult({ status, error, stats }: z.infer<typeof result>, reading: Reading): void {
  const ofTurn = { inputTokens: stats.input_tokens, cacheReadTokens: stats.cached, outputTokens: stats.output_tokens };
  reading.usage = totalUsage([reading.earlierUsage, ofTurn]);
  if (status === 'success') reading.end = { kind: 'answered' };
  else if (error?.type === 'FatalTurnLimitedError') reading.end = { kind: 'exhausted', limit: 'turns' };
  else reading.fail(error?.message || reading.retrying || status);
}

export const readGeminiEvent = eventReader(event, (seen, reading) => {
  if (seen.type === 'message') takePiece(seen.content, reading);
  else if (seen.type === 'tool_use') reading.call(seen.tool_id, seen.tool_name, seen.parameters);
  else if (seen.type === 'result') takeResult(seen, reading);
  else if (seen.type === 'error') reading.retrying = seen.message;
  else reading.returned(seen.tool_id, seen.output || (seen.error?.message ?? ''), seen.status !== 'success');
});
