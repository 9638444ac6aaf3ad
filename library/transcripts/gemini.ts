import * as z from 'zod';
import { shaped, spoken, type Transcript, type Turn, timestamp, toolCall } from './turn';

const anything = z.unknown().optional();
const message = z.object({
  id: z.string().optional(),
  type: z.string(),
  timestamp,
  content: anything,
  /** What was typed, where `content` has had `@file` mentions expanded. */
  displayContent: anything,
  toolCalls: anything,
});
const call = z.object({ name: z.string(), args: anything, status: z.string().optional(), result: anything });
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
function replay(records: unknown[]): Message[] {
  const messages = new Map<unknown, Message>();
  for (const record of records) {
    const { messages: whole, $set, $rewindTo } = change.safeParse(record).data ?? {};
    if ($rewindTo !== undefined && messages.has($rewindTo)) {
      const ids = [...messages.keys()];
      for (const id of ids.slice(ids.indexOf($rewindTo))) messages.delete(id);
    }
    for (const each of shaped(whole ?? $set?.messages ?? record, message)) messages.set(each.id ?? each, each);
  }
  return [...messages.values()];
}

function turnsOf({ type, content, displayContent, toolCalls, timestamp: at }: Message): Turn[] {
  if (type === 'user') return spoken('user', displayContent ?? content, at);
  if (type !== 'gemini') return [];
  const tools = shaped(toolCalls, call).map(({ name, args, status, result }) => {
    const { output, error } = shaped(result, response)[0]?.functionResponse.response ?? {};
    const failed = status === 'error' || /^Exit Code: [1-9]/m.test(output ?? '');
    return { ...toolCall(name, args), output: (output ?? error ?? '').replace(FRAMING, ''), failed };
  });
  return [...spoken('assistant', content, at), ...tools];
}

/** Gemini CLI's chat recording. */
export function geminiTranscript(records: unknown[]): Transcript {
  return { format: 'gemini', turns: replay(records).flatMap(turnsOf) };
}
