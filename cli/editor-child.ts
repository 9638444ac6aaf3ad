import {
  CancellationTokenSource,
  createMessageConnection,
  ErrorCodes,
  IPCMessageReader,
  IPCMessageWriter,
  type RequestParam,
  type RequestType,
  ResponseError,
} from 'vscode-jsonrpc/node';
import { MODEL, NOTICE, PROGRESS, QUESTION, type UseCaseName } from '../app/requests';
import { READING, RUNNING } from '../app/use-cases';
import type { Conversation, Question } from '../workspace/conversation';
import { explain } from '../workspace/user-error';
import { cancellation } from './cancellation';

// The process that the editor starts for each task. One that has only read may be asked again.

type UseCases = Record<string, (request: unknown, conversation: Conversation) => unknown>;

const connection = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
const { signal, cancel } = cancellation();

/** It rejects as soon as the signal aborts, since an editor that is gone never answers. */
function askEditor<Request, Reply>(
  type: RequestType<Request, Reply, void>,
  request: RequestParam<Request>,
  until: AbortSignal,
): Promise<Reply> {
  until.throwIfAborted();
  const source = new CancellationTokenSource();
  return new Promise((resolve, reject) => {
    const withdraw = (): void => {
      source.cancel();
      reject(until.reason);
    };
    until.addEventListener('abort', withdraw);
    connection
      .sendRequest(type, request, source.token)
      .then(resolve, reject)
      .finally(() => until.removeEventListener('abort', withdraw));
  });
}

const conversation: Conversation = {
  signal,
  attended: true,
  relay: (request, until) => askEditor(MODEL, request, until),
  progress: (progress) => void connection.sendNotification(PROGRESS, progress),
  notice: (message, remedy) => void connection.sendNotification(NOTICE, { message, remedy }),
  ask: async <Choice extends string>(question: Question<Choice>) => {
    const answer = await askEditor(QUESTION, question, signal);
    return question.choices.find(({ id }) => id === answer)?.id;
  },
};

connection.onRequest(async (name, request, token) => {
  token.onCancellationRequested(cancel);
  try {
    const module: object = await { ...READING, ...RUNNING }[name as UseCaseName]();
    return await (module as UseCases)[name]?.(request, conversation);
  } catch (error) {
    const { message, remedy } = explain(error);
    throw new ResponseError(ErrorCodes.InternalError, message, remedy);
  }
});
process.on('disconnect', cancel);
connection.listen();
