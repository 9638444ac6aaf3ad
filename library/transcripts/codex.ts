import * as z from 'zod';
import { type RecordReader, type Transcript, textsOf, timestamp, turnsIn } from './turn';

const item = z.object({
  type: z.literal('response_item'),
  timestamp,
  payload: z.discriminatedUnion('type', [
    z.object({ type: z.literal('message'), role: z.string(), content: z.unknown() }),
    z.object({ type: z.enum(['reasoning', 'web_search_call', 'ghost_snapshot']) }),
    z.object({
      type: z.enum(['function_call', 'custom_tool_call']),
      call_id: z.string(),
      name: z.string(),
      arguments: z.string().optional(),
      input: z.string().optional(),
    }),
    z.object({
      type: z.enum(['function_call_output', 'custom_tool_call_output']),
      call_id: z.string(),
      output: z.unknown(),
    }),
  ]),
});

/** Codex keeps a command's exit code only in the words that it showed the model. */
const FAILED = /(?:exited with code|Exit code:|"exit_code":) ?-?[1-9]/;

/** A record of Codex's rollout file. Its `event_msg` records repeat the messages. */
export const readCodexRecord: RecordReader = (record, listener) => {
  const { payload, timestamp: at } = item.safeParse(record).data ?? {};
  if (!payload) return false;
  if ('name' in payload) listener.call(payload.call_id, payload.name, payload.arguments ?? payload.input);
  else if ('output' in payload) {
    const output = textsOf(payload.output).join('\n');
    listener.returned(payload.call_id, output, FAILED.test(output));
  } else if (payload.type === 'message' && (payload.role === 'user' || payload.role === 'assistant')) {
    listener.message(payload.role, payload.content, at);
  }
  return true;
};

export function codexTranscript(records: unknown[]): Transcript {
  return { format: 'codex', turns: turnsIn(records, readCodexRecord) };
}
