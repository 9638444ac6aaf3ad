import * as z from 'zod';
import { shaped, spoken, type ToolTurn, type Transcript, type Turn, textsOf, timestamp, toolCall } from './turn';

const message = z.object({ role: z.enum(['user', 'assistant']), content: z.unknown(), timestamp });
const flag = z.boolean().nullish();
// Other types of record, such as the log of requests, repeat the messages.
const line = z.object({
  type: message.shape.role.optional(),
  message,
  timestamp,
  isMeta: flag,
  isSidechain: flag,
  isCompactSummary: flag,
});
const call = z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown().optional() });
const result = z.object({ tool_use_id: z.string(), content: z.unknown().optional(), is_error: flag });

function messageIn(record: unknown): z.infer<typeof message>[] {
  const wrapped = line.safeParse(record).data;
  if (!wrapped) return shaped(record, message);
  // A sub-agent's prompt and a summary of earlier turns are filed under the user, but a model wrote them.
  if (wrapped.isMeta || wrapped.isSidechain || wrapped.isCompactSummary) return [];
  return [{ ...wrapped.message, timestamp: wrapped.timestamp }];
}

/** Claude Code's session file, or any list of `{ role, content }` messages. */
export function claudeTranscript(records: unknown[]): Transcript {
  const turns: Turn[] = [];
  const calls = new Map<string, ToolTurn>();
  for (const { role, content, timestamp: at } of records.flatMap(messageIn)) {
    turns.push(...spoken(role, content, at));
    for (const { id, name, input } of shaped(content, call)) {
      const turn = toolCall(name, input);
      calls.set(id, turn);
      turns.push(turn);
    }
    for (const each of shaped(content, result)) {
      const turn = calls.get(each.tool_use_id);
      if (turn) Object.assign(turn, { output: textsOf(each.content).join('\n'), failed: each.is_error === true });
    }
  }
  return { format: 'claude', turns };
}
