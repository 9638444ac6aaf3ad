import { CancellationError, type CancellationToken, CancellationTokenSource, type ExtensionContext } from 'vscode';
import { ResponseError } from 'vscode-jsonrpc/node';
import {
  MODEL,
  NOTICE,
  PROGRESS,
  QUESTION,
  type RequestOf,
  type ResponseOf,
  type UseCaseName,
} from '../../app/requests';
import type { Progress } from '../../workspace/conversation';
import { endChild, keepSpare, lowerPriority, startChild, takeSpare } from './child-process';
import { relay } from './model-relay';
import { askInEditor } from './question';
import { RemediableError, showWithRemedy } from './remedies';

/** How long a cancelled task has to end its agents and save its work. */
const GRACE_MS = 15_000;

export interface ChildOptions {
  /** The working folder, for a use case that starts programs there. Paths in a request are absolute. */
  cwd?: string;
  /** The skill or library that the buttons of its errors and notices act on. */
  folder?: string;
  /** Nobody asked for it, so the editor has the first claim on the processor. */
  inBackground?: boolean;
  token?: CancellationToken;
  onProgress?(progress: Progress): void;
}

/** Has another process answer a request. It rejects with a `CancellationError` where the user cancels or says no. */
export async function askChild<Name extends UseCaseName>(
  context: ExtensionContext,
  name: Name,
  request: RequestOf<Name>,
  { cwd, folder, inBackground, token, onProgress }: ChildOptions,
  keys?: Record<string, string>,
): Promise<ResponseOf<Name>> {
  if (token?.isCancellationRequested) throw new CancellationError();
  // A task comes with its keys, if only an empty set, and always has a process to itself.
  const isShared = !keys && !cwd;
  const priority = inBackground ? 'low' : 'normal';
  const child = (isShared && takeSpare(priority)) || startChild(context, cwd, keys ?? {});
  if (inBackground) lowerPriority(child);
  const { connection, crashed } = child;
  let [isDeclined, isAnswered] = [false, false];
  // What the child has asked is withdrawn when it asks for that, and when the request ends.
  const ended = new CancellationTokenSource();
  connection.onNotification(PROGRESS, (progress) => onProgress?.(progress));
  connection.onNotification(NOTICE, (notice) => void showWithRemedy('showInformationMessage', { ...notice, folder }));
  connection.onRequest(MODEL, (modelRequest, withdrawn) => relay(modelRequest, either(withdrawn, ended.token)));
  connection.onRequest(QUESTION, async (question, withdrawn) => {
    const answer = await askInEditor(question, either(withdrawn, ended.token));
    isDeclined = answer === undefined;
    return answer ?? null;
  });
  const killer = token?.onCancellationRequested(() =>
    setTimeout(() => child.process.kill('SIGKILL'), GRACE_MS).unref(),
  );
  try {
    const response = connection.sendRequest<ResponseOf<Name>>(name, request, token ?? ended.token);
    const result = await Promise.race([response, crashed]);
    isAnswered = true;
    if (!token?.isCancellationRequested) return result;
  } catch (error) {
    if (!isDeclined && !token?.isCancellationRequested)
      throw error instanceof ResponseError && error.data
        ? new RemediableError(error.message, error.data, folder)
        : error;
  } finally {
    killer?.dispose();
    ended.cancel();
    // A child that was told to cancel stays cancelled.
    if (isShared && isAnswered && !token?.isCancellationRequested) keepSpare(child, priority);
    else endChild(child);
  }
  throw new CancellationError();
}

/** A token that is cancelled with the first of two. */
export function either(first: CancellationToken, second: CancellationToken | undefined): CancellationToken {
  const source = new CancellationTokenSource();
  for (const token of [first, second]) token?.onCancellationRequested(() => source.cancel());
  if (second?.isCancellationRequested) source.cancel();
  return source.token;
}
