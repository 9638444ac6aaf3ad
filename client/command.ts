import { CancellationError, commands, type ExtensionContext, window } from 'vscode';
import { RemediableError, showWithRemedy } from './app/remedies';
import { plainText } from './escaping';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs what a user asked for. An error is shown with its way out; a cancellation shows nothing. */
export async function showingErrors<Result>(work: () => Result | Thenable<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof CancellationError) return undefined;
    void showWithRemedy('showErrorMessage', error instanceof RemediableError ? error : { message: messageOf(error) });
    return undefined;
  }
}

export function registerCommand<Args extends unknown[]>(
  context: ExtensionContext,
  id: string,
  handler: (...args: Args) => unknown,
): void {
  context.subscriptions.push(commands.registerCommand(id, (...args: Args) => showingErrors(() => handler(...args))));
}

/** Shows a result in a notification, as plain text. */
export function tell(message: string): void {
  void window.showInformationMessage(plainText(message));
}
