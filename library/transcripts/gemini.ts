import * as z from 'zod';
import { type Listener, type RecordReader, shaped, type Transcript, timestamp, turnsIn } from './turn';

const anything = z.unknown().optional();
const message = z.object({
  id: z.string().optional(),
  type: z.enum(['user', 'gemini', 'info', 'warning', 'error']),
  timestamp,
  content: anything,
  /** What was typed, where `content` has had `@file` mentions expanded. */
  displayContent: anything,
  toolCalls: anything,
});
const call = z.object({
  id: z.string().optional(),
  name: z.string(),
  args: anything,
  status: z.string().optional(),
  result: anything,
});
const response = z.object({
  functionResponse: z.object({ response: z.object({ output: z.string(), error: z.string() }).partial() }),
});
const change = z.object({
  messages: anything,
  $set: z.object({ messages: anything }).optional(),
  $rewindTo: z.string().optional(),
});

/** What Gemini CLI puts around a command's own output. */
const FRAMING = /^(?:<\/?untrusted_context>|(?:Exit Code|Process Group PGID): \d+)$\n?/gm;

type Message = z.infer<typeof message>;

/** Older releases write one object with `messages`; newer ones a log, in which a message may be written again. */
function messagesIn(record: unknown): Message[] {
  const { messages, $set } = change.safeParse(record).data ?? {};
  return shaped(messages ?? $set?.messages ?? record, message);
}

function replay(records: unknown[]): Message[] {
  const messages = new Map<unknown, Message>();
  for (const record of records) {
    const { $rewindTo } = change.safeParse(record).data ?? {};
    if ($rewindTo !== undefined && messages.has($rewindTo)) {
      const ids = [...messages.keys()];
      for (const id of ids.slice(ids.indexOf($rewindTo))) messages.delete(id);
    }
    for (const each of messagesIn(record)) messages.set(each.id ?? each, each);
  }
  return [...messages.values()];
}

function tell(said: Message, listener: Listener, told: Set<string>): void {
  const { type, content, displayContent, toolCalls, timestamp: at } = said;
  if (type === 'user') listener.message('user', displayContent ?? content, at);
  if (type !== 'gemini') return;
  listener.message('assistant', content, at);
  for (const [index, { id = String(index), name, args, status, result }] of shaped(toolCalls, call).entries()) {
    const key = `${said.id} ${id}`;
    if (said.id && told.has(key)) continue;
    listener.call(id, name, args);
    if (!result && status !== 'success' && status !== 'error') continue;
    told.add(key);
    const { output, error } = shaped(result, response)[0]?.functionResponse.response ?? {};
    const failed = status === 'error' || /^Exit Code: [1-9]/m.test(output ?? '');
    listener.returned(id, (output ?? error ?? '').replace(FRAMING, ''), failed);
  }
}

/** Reads one chat recording of Gemini CLI. Each call is told once, however often its message is written. */
export function geminiRecordReader(): RecordReader {
  const told = new Set<string>();
  return (record, listener) => {
    const messages = messagesIn(record);
    for (const each of messages) tell(each, listener, told);
    return messages.length > 0;
  };
}

export function geminiTranscript(records: unknown[]): Transcript {
  return { format: 'gemini', turns: turnsIn(replay(records), geminiRecordReader()) };
}
