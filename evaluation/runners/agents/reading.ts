import * as z from 'zod';
import { isQuotaSpent } from '../quota';
import type { RunEnd, ToolCall, TranscriptEntry, Usage } from '../runner';

/** A count of tokens, or a cost. */
export const amount = z.number().min(0).max(Number.MAX_SAFE_INTEGER);

const RATE_LIMITED = /(?<![\w-])429(?![\w-])|rate.limit/;
/** A run is tried twice more by default, which then outlasts a limit that is counted by the minute. */
const RATE_LIMIT_WAIT_MS = 30_000;
const EVERY_RUN_WOULD_FAIL = [
  /(?<![\w-])40[1234](?![\w-])|unauthori[sz]ed|not logged in|\/login|api.key|auth method|refresh token/,
  /model.{0,40}not.?found|unknown (option|argument)|unexpected argument/,
];

/** What an agent's events have told so far. */
export class Reading {
  readonly transcript: TranscriptEntry[] = [];
  answer = '';
  usage: Usage = {};
  /** Of the turns before this one, for agents that report each turn's alone. */
  earlierUsage: Usage = {};
  /** Counted only for agents that cannot be given a limit. */
  turns = 0;
  /** Set by the closing event, or by one that spoils the run. */
  end?: RunEnd;
  /** Why it is waiting for the model's server, while it is. */
  retrying?: string;
  skills?: string[];
  private readonly calls = new Map<string, ToolCall>();

  constructor(private readonly onToolCall?: (call: ToolCall) => void) {}

  /** Starts the agent's answer to the user's next message. */
  nextTurn(text: string): void {
    this.transcript.push({ type: 'user', text });
    Object.assign(this, { answer: '', turns: 0, end: undefined, earlierUsage: this.usage });
  }

  /** A command that is still running when the agent answers has been run all the same. */
  endOpenCalls(): void {
    for (const id of [...this.calls.keys()]) this.returned(id, '', false);
  }

  say(text: string): void {
    this.retrying = undefined;
    this.answer = text;
    this.transcript.push({ type: 'message', text });
  }

  /** Recorded before its result, since a run may be stopped in between. */
  call(id: string, name: string, input: unknown): void {
    this.retrying = undefined;
    this.answer = '';
    if (this.calls.has(id)) return;
    const text = typeof input === 'string' ? input : JSON.stringify(input ?? {});
    const entry: ToolCall = { type: 'tool', name, input: text, output: '', failed: false };
    this.calls.set(id, entry);
    this.transcript.push(entry);
  }

  returned(id: string, output: string, failed: boolean): void {
    const call = this.calls.get(id);
    if (!call) return;
    Object.assign(call, { output, failed });
    this.onToolCall?.(call);
    this.calls.delete(id);
  }

  fail(message: string): void {
    const words = message.toLowerCase();
    const isSpent = isQuotaSpent(message);
    this.end =
      !isSpent && RATE_LIMITED.test(words)
        ? { kind: 'error', message, fatal: false, retryAfterMs: RATE_LIMIT_WAIT_MS }
        : { kind: 'error', message, fatal: isSpent || EVERY_RUN_WOULD_FAIL.some((pattern) => pattern.test(words)) };
  }
}

/** Takes a line, or the object that was parsed from one, and tells whether it knew the event. */
export type EventReader = (line: string | object, reading: Reading) => boolean;

function parsed(line: string): unknown {
  try {
    // With a reviver it recurses, and so refuses here what is nested too deeply to be written out again.
    return JSON.parse(line, (_key, value) => value);
  } catch {
    return undefined;
  }
}

/** Agents print warnings among their events, and add new kinds with each release: both are passed over. */
export function eventReader<Event>(
  schema: z.ZodType<Event>,
  take: (event: Event, reading: Reading) => void,
): EventReader {
  return (line, reading) => {
    const event = schema.safeParse(typeof line === 'string' ? parsed(line) : line);
    if (event.success) take(event.data, reading);
    return event.success;
  };
}
