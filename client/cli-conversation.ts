import type { ChildProcess } from 'node:child_process';
import { CancellationTokenSource, window } from 'vscode';
import type { FromEditor, ToEditor } from '../cli/protocol';
import type { Progress } from '../workspace/conversation';
import { relay } from './app/model-relay';
import { askInEditor } from './app/question';
import { plainText } from './escaping';

export function send(child: ChildProcess, message: FromEditor): void {
  // The child may end at any moment, and then has no use for the message.
  if (child.connected) child.send(message, () => {});
}

/** Answers the child's questions and model requests until it ends. `declined`: its last question got no answer. */
export function serve(child: ChildProcess, onProgress?: (progress: Progress) => void): { declined: boolean } {
  const state = { declined: false };
  const pending = new Map<number, CancellationTokenSource>();
  child.once('exit', () => {
    for (const source of pending.values()) source.cancel();
  });
  child.on('message', async (message: ToEditor) => {
    if (message.type === 'progress') return onProgress?.(message.progress);
    if (message.type === 'notice') return void window.showInformationMessage(plainText(message.message));
    if (message.type === 'withdraw') return pending.get(message.id)?.cancel();
    const source = new CancellationTokenSource();
    pending.set(message.id, source);
    const answer =
      message.type === 'question' ? askInEditor(message.question, source.token) : relay(message.request, source.token);
    const value = await answer.catch((error: Error) => void window.showErrorMessage(plainText(error.message)));
    pending.delete(message.id);
    state.declined = message.type === 'question' && value === undefined;
    send(child, { type: 'reply', id: message.id, value });
  });
  return state;
}
