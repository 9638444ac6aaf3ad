import type { Conversation, Question, Relay, RelayResponse } from '../workspace/conversation';
import type { FromEditor, ToEditor } from './protocol';

const waiting = new Map<number, (value: unknown) => void>();
let lastId = 0;

export const startedByEditor: boolean = process.connected === true && process.env.SKILLGAUGE_EDITOR === '1';

function send(message: ToEditor): void {
  if (process.connected) process.send?.(message);
}

function request<Reply>(message: (id: number) => ToEditor, signal: AbortSignal): Promise<Reply> {
  signal.throwIfAborted();
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const withdraw = (): void => {
      forget();
      send({ type: 'withdraw', id });
      reject(signal.reason);
    };
    const forget = (): void => {
      signal.removeEventListener('abort', withdraw);
      waiting.delete(id);
      if (waiting.size === 0) process.channel?.unref();
    };
    signal.addEventListener('abort', withdraw);
    waiting.set(id, (value) => {
      forget();
      resolve(value as Reply);
    });
    process.channel?.ref();
    send(message(id));
  });
}

export function editorConversation(signal: AbortSignal, cancel: () => void): Conversation {
  process.on('disconnect', cancel);
  process.on('message', (message: FromEditor) => {
    if (message.type === 'cancel') cancel();
    else waiting.get(message.id)?.(message.value);
  });
  // The channel keeps the process alive only while a reply is awaited.
  process.channel?.unref();
  return {
    signal,
    attended: true,
    relay: editorRelay,
    progress: (progress) => send({ type: 'progress', progress }),
    notice: (message) => send({ type: 'notice', message }),
    ask: <Choice extends string>(question: Question<Choice>) =>
      request<Choice | undefined>((id) => ({ type: 'question', id, question }), signal),
  };
}

/** The editor's chat models, where the editor started this process. */
const editorRelay: Relay | undefined = startedByEditor
  ? (modelRequest, signal) =>
      request<RelayResponse>((id) => ({ type: 'model-request', id, request: modelRequest }), signal)
  : undefined;
