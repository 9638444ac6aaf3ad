import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { CancellationError, type CancellationToken, CancellationTokenSource, type ExtensionContext, env } from 'vscode';
import { createMessageConnection, IPCMessageReader, IPCMessageWriter, ResponseError } from 'vscode-jsonrpc/node';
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
import { t } from '../locale';
import { relay } from './model-relay';
import { networkEnvironment } from './network-environment';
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

function lowerPriority({ pid }: ChildProcess): void {
  try {
    // At the lowest of all, it would stall for as long as a build ran.
    if (pid !== undefined) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The child has ended, or the system forbids it.
  }
}

/** Has a new process answer one request. It rejects with a `CancellationError` where the user cancels or says no. */
export async function askChild<Name extends UseCaseName>(
  context: ExtensionContext,
  name: Name,
  request: RequestOf<Name>,
  { cwd, folder, inBackground, token, onProgress }: ChildOptions,
  keys: Record<string, string> = {},
): Promise<ResponseOf<Name>> {
  if (token?.isCancellationRequested) throw new CancellationError();
  // `fork` uses the editor's own Node, so none need be installed.
  const child = fork(context.asAbsolutePath('dist/cli.js'), ['--editor-child'], {
    cwd: cwd ?? context.extensionPath,
    env: { ...process.env, ...networkEnvironment(), ...keys, ELECTRON_RUN_AS_NODE: '1', SKILLGAUGE_LANG: env.language },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  if (inBackground) lowerPriority(child);
  let [stderr, isDeclined] = ['', false];
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
  });
  const crashed = new Promise<never>((_, reject) => {
    child.once('error', reject).once('close', (code, signal) => {
      const status = signal ?? code;
      reject(new Error(stderr.trim() || t(`Skillgauge stopped (${status}).`, `Skillgauge 已停止（${status}）。`)));
    });
  });
  // What the child has asked is withdrawn when it asks for that, and when it ends.
  const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  const ended = new CancellationTokenSource();
  connection.onNotification(PROGRESS, (progress) => onProgress?.(progress));
  connection.onNotification(NOTICE, (notice) => void showWithRemedy('showInformationMessage', { ...notice, folder }));
  connection.onRequest(MODEL, (modelRequest, withdrawn) => relay(modelRequest, either(withdrawn, ended.token)));
  connection.onRequest(QUESTION, async (question, withdrawn) => {
    const answer = await askInEditor(question, either(withdrawn, ended.token));
    isDeclined = answer === undefined;
    return answer ?? null;
  });
  connection.listen();
  const killer = token?.onCancellationRequested(() => setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref());
  try {
    const response = connection.sendRequest<ResponseOf<Name>>(name, request, token ?? ended.token);
    const result = await Promise.race([response, crashed]);
    if (!token?.isCancellationRequested) return result;
  } catch (error) {
    if (!isDeclined && !token?.isCancellationRequested)
      throw error instanceof ResponseError && error.data
        ? new RemediableError(error.message, error.data, folder)
        : error;
  } finally {
    killer?.dispose();
    ended.cancel();
    connection.dispose();
    if (child.connected) child.disconnect();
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
