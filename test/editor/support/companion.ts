import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type * as vscode from 'vscode';

export interface ToolCall {
  name: string;
  input: object;
}

export interface ChatRequest {
  messages: { role: 'user' | 'assistant'; text: string; toolCalls: ToolCall[]; toolResults: string[] }[];
  tools: string[];
}

export type ChatReply = string | { text?: string; toolCalls?: ToolCall[]; error?: string };
export type ModelScript = (request: ChatRequest) => ChatReply | Promise<ChatReply>;

/** The test's end of the companion extension, which connects to `socketPath` each time a window loads. */
export function listenForCompanion(socketPath: string, script: ModelScript | undefined) {
  const model = { script, requests: [] as ChatRequest[] };
  const results = new Map<number, (message: { value?: unknown; error?: string }) => void>();
  const sockets: Socket[] = [];
  let nextId = 0;
  let onConnection = () => {};
  const send = (socket: Socket, message: object) => socket.write(`${JSON.stringify(message)}\n`);

  const server = createServer((socket) => {
    sockets.push(socket);
    onConnection();
    createInterface({ input: socket })
      // A window that closes resets its connection.
      .on('error', () => {})
      .on('line', async (line) => {
        const message = JSON.parse(line);
        if (message.kind === 'result') return results.get(message.id)?.(message);
        model.requests.push(message.request);
        const reply = (await model.script?.(message.request)) ?? '';
        send(socket, { kind: 'reply', id: message.id, reply: typeof reply === 'string' ? { text: reply } : reply });
      });
  }).listen(socketPath);

  return {
    /** Set `script` to change the replies; `requests` holds all that the model was asked. */
    model,
    nextConnection: () =>
      new Promise<void>((resolve) => {
        onConnection = resolve;
      }),
    /** Runs a function in the extension host. It is sent as text, so it sees only its arguments, and returns JSON. */
    run<Result, Argument = undefined>(
      action: (api: typeof vscode, argument: Argument) => Result | PromiseLike<Result>,
      argument?: Argument,
    ) {
      return new Promise<Result>((resolve, reject) => {
        results.set(nextId, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value as Result)));
        send(sockets.at(-1) as Socket, { kind: 'run', id: nextId++, source: action.toString(), argument });
      });
    },
    close() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
