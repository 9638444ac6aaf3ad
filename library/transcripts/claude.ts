import * as z from 'zod';
import { shaped, spoken, type ToolTurn, type Transcript, type Turn, textsOf, toolCall } from './turn';

const message = z.object({ role: z.enum(['user', 'assistant']), content: z.unknown() });
const flag = z.boolean().nullish();
const line = z.object({ message, isMeta: flag, isSidechain: flag, isCompactSummary: flag });
const call = z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown().optional() });
const result = z.object({ tool_use_id: z.string(), content: z.unknown().optional(), is_error: flag });

function messageIn(record: unknown): z.infer<typeof message>[] {
  const wrapped = line.safeParse(record).data;
  if (!wrapped) return shaped(record, message);
  // A sub-agent's prompt and a summary of earlier turns are filed under the user, but a model wrote them.
  return wrapped.isMeta || wrapped.isSidechain || wrapped.isCompactSummary ? [] : [wrapped.message];
}

/** Claude Code's session file, or any list of `{ role, content }` messages. */
export function claudeTranscript(records: unknown[]): Transcript {
  const turns: Turn[] = [];
  const calls = new Map<string, ToolTurn>();
  for (const { role, content } of records.flatMap(messageIn)) {
    turns.push(...spoken(role, content));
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
  return { format: 'claude', sessionId: shaped(records, z.object({ sessionId: z.string() }))[0]?.sessionId, turns };
}
