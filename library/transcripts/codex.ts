import * as z from 'zod';
import { shaped, spoken, type ToolTurn, type Transcript, type Turn, textsOf, timestamp, toolCall } from './turn';

const item = z.object({
  type: z.literal('response_item'),
  timestamp,
  payload: z.discriminatedUnion('type', [
    z.object({ type: z.literal('message'), role: z.enum(['user', 'assistant']), content: z.unknown() }),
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

/** Codex's rollout file. Its `event_msg` records repeat the messages. */
export function codexTranscript(records: unknown[]): Transcript {
  const turns: Turn[] = [];
  const calls = new Map<string, ToolTurn>();
  for (const { payload, timestamp: at } of shaped(records, item)) {
    if (payload.type === 'message') turns.push(...spoken(payload.role, payload.content, at));
    else if ('name' in payload) {
      const turn = toolCall(payload.name, payload.arguments ?? payload.input);
      calls.set(payload.call_id, turn);
      turns.push(turn);
    } else {
      const output = textsOf(payload.output).join('\n');
      Object.assign(calls.get(payload.call_id) ?? {}, { output, failed: FAILED.test(output) });
    }
  }
  return { format: 'codex', turns };
}
