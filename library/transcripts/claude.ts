import * as z from 'zod';
import { type RecordReader, shaped, type Transcript, textsOf, timestamp, turnsIn } from './turn';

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
const block = z.union([call, result]);

/** A record of Claude Code's session file or stream output, or any `{ role, content }` message. */
export const readClaudeRecord: RecordReader = (record, listener) => {
  const wrapped = line.safeParse(record).data;
  const found = wrapped ? { ...wrapped.message, timestamp: wrapped.timestamp } : message.safeParse(record).data;
  if (!found) return false;
  listener.message(found.role, found.content, found.timestamp);
  for (const part of shaped(found.content, block)) {
    if ('name' in part) listener.call(part.id, part.name, part.input);
    else listener.returned(part.tool_use_id, textsOf(part.content).join('\n'), part.is_error === true);
  }
  return true;
};

/** A sub-agent's prompt and a summary of earlier turns are filed under the user, but a model wrote them. */
function isAside(record: unknown): boolean {
  const { isMeta, isSidechain, isCompactSummary } = line.safeParse(record).data ?? {};
  return Boolean(isMeta || isSidechain || isCompactSummary);
}

export function claudeTranscript(records: unknown[]): Transcript {
  const own = records.filter((record) => !isAside(record));
  return { format: 'claude', turns: turnsIn(own, readClaudeRecord) };
}
