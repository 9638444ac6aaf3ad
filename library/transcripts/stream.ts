import * as z from 'zod';
import { readClaudeEvent } from '../../evaluation/runners/agents/claude-events';
import { readCodexEvent } from '../../evaluation/runners/agents/codex-events';
import { readGeminiEvent } from '../../evaluation/runners/agents/gemini-events';
import { readOpenCodeEvent } from '../../evaluation/runners/agents/opencode-events';
import { readAtifRecord } from './atif';
import { readClaudeRecord } from './claude';
import { readCodexRecord } from './codex';
import { forEvents } from './events';
import { geminiRecordReader } from './gemini';
import { readOpenCodeExport } from './opencode';
import { recordsOf } from './records';
import { type Listener, type RecordReader, type ToolTurn, textsOf, toolCall } from './turn';

/** Is told of conversations as they are read, and keeps what it needs. */
export interface Observer {
  /** What stands under the user's name, with whatever the host put there. */
  prompted(text: string): void;
  /** A call, once its result is known. */
  called(call: ToolTurn): void;
  /** What follows belongs to another conversation. */
  nextConversation(): void;
}

/** Calls whose result never comes must not pile up. */
const MAX_OPEN_CALLS = 200;

/** Records that hosts are known to write, and that say nothing of what the agent did. */
const BOOKKEEPING =
  /^(?:system|summary|progress|attachment|stream_event|rate_limit_event|file-history-snapshot|queue-operation|last-prompt|[a-z]+-title|permission-mode|session_meta|turn_context|event_msg|compacted|thread\.started|turn\.started|item\.updated|step_start|reasoning|init)$/;

const text = z.string().optional();
const header = z.object({
  type: text,
  subtype: text,
  session_id: text,
  sessionID: text,
  thread_id: text,
  projectHash: text,
  schema_version: text,
  payload: z.object({ id: text }).optional(),
  $set: z.object({ lastUpdated: text }).optional(),
});
type Header = z.infer<typeof header>;

/** The conversation that a record opens. Runs are often appended to one file. */
function conversationOpened(head: Header): string | undefined {
  const { type, subtype, schema_version, session_id, sessionID, thread_id, payload } = head;
  if (type === 'init' || subtype === 'init' || schema_version) return session_id;
  return type === 'session_meta' ? payload?.id : (thread_id ?? sessionID);
}

function listenerFor(observer: Observer): Listener {
  const open = new Map<string, ToolTurn>();
  return {
    message(role, content) {
      if (role === 'user') for (const each of textsOf(content)) observer.prompted(each);
    },
    call(id, name, input) {
      const [oldest = ''] = open.keys();
      if (open.size >= MAX_OPEN_CALLS) open.delete(oldest);
      open.set(id, toolCall(name, input));
    },
    returned(id, output, failed) {
      const call = open.get(id);
      open.delete(id);
      if (call) observer.called({ ...call, output, failed });
    },
  };
}

/** Reads a log of any host and any size. It counts the records that it knew, and the torn or unknown ones. */
export async function streamLog(
  path: string,
  observer: Observer,
  signal?: AbortSignal,
): Promise<{ known: number; skipped: number }> {
  const listener = listenerFor(observer);
  const readClaudeOutput = forEvents(readClaudeEvent);
  const readers: RecordReader[] = [
    (record) => readClaudeRecord(record, listener) || readClaudeOutput(record, listener),
    readCodexRecord,
    geminiRecordReader(),
    ...[readCodexEvent, readOpenCodeEvent, readGeminiEvent].map(forEvents),
    readOpenCodeExport,
    readAtifRecord,
  ];
  let [lastReader] = readers;
  const read = (record: unknown): boolean => {
    if (lastReader?.(record, listener)) return true;
    const reader = readers.find((each) => each !== lastReader && each(record, listener));
    lastReader = reader ?? lastReader;
    return reader !== undefined;
  };
  const counts = { known: 0, skipped: 0 };
  let conversation: string | undefined;
  for await (const record of recordsOf(path, signal)) {
    const head = header.safeParse(record).data ?? {};
    const opened = conversationOpened(head) ?? conversation;
    if (conversation !== undefined && opened !== conversation) observer.nextConversation();
    conversation = opened;
    const isKnown = BOOKKEEPING.test(head.type ?? '') || read(record) || head.projectHash || head.$set;
    counts[isKnown ? 'known' : 'skipped'] += 1;
  }
  return counts;
}
