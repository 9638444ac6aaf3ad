import { PassThrough } from 'node:stream';
import { LONGEST_TIMER_MS, type ProcessRequest, type ProcessResult, runProcess } from '../../../workspace/process';
import type { Launch } from './agent';
import type { Reading } from './reading';

/** Sends the user's messages to one conversation of an agent program. */
export interface Channel {
  /** Resolves once the agent has ended its turn. With a result, the program has ended too. */
  send(prompt: string): Promise<ProcessResult | undefined>;
  close(): Promise<void>;
}

type Start = Omit<ProcessRequest, 'argv' | 'input' | 'timeoutMs'>;

/** The program starts anew for each message, and resumes its stored session. */
function restarting(program: string[], { args, resumeArgs = args }: Launch, start: Start): Channel {
  let sent = 0;
  return {
    send: (input) =>
      runProcess({
        ...start,
        argv: [...program, ...(sent++ === 0 ? args : resumeArgs)],
        input,
        timeoutMs: LONGEST_TIMER_MS,
      }),
    close: async () => undefined,
  };
}

/** One process reads every message from its standard input. */
function streaming(argv: string[], encode: (prompt: string) => string, start: Start, reading: Reading): Channel {
  const input = new PassThrough();
  const stop = new AbortController();
  let turnEnded: (() => void) | undefined;
  const exited = runProcess({
    ...start,
    argv,
    input,
    timeoutMs: LONGEST_TIMER_MS,
    signal: AbortSignal.any([stop.signal, start.signal ?? stop.signal]),
    onLine(line) {
      const verdict = start.onLine?.(line);
      if (reading.end) turnEnded?.();
      return verdict;
    },
  });
  const settled = exited.catch(() => undefined);
  return {
    send(prompt) {
      const ended = new Promise<undefined>((resolve) => {
        turnEnded = () => resolve(undefined);
      });
      input.write(`${encode(prompt)}\n`);
      return Promise.race([ended, exited]);
    },
    async close() {
      input.end();
      stop.abort();
      await settled;
    },
  };
}

export function openChannel(program: string[], launch: Launch, start: Start, reading: Reading): Channel {
  const { args, encodeMessage } = launch;
  return encodeMessage
    ? streaming([...program, ...args], encodeMessage, start, reading)
    : restarting(program, launch, start);
}
