import { CancellationError, commands, type ExtensionContext, window, workspace } from 'vscode';
import { t } from './locale';
import { plainText } from './notification';

/** Runs what a user asked for. An error is shown as its message; a cancellation shows nothing. */
export async function showingErrors<Result>(work: () => Result | Thenable<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof CancellationError) return undefined;
    void window.showErrorMessage(plainText(error instanceof Error ? error.message : String(error)));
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

/** Call it before anything that leads to running a program or asking a model. */
export function requireTrust(): void {
  if (workspace.isTrusted) return;
  const manage = t('Manage Workspace Trust', '管理工作区信任');
  const message = t(
    'This workspace is not trusted, so Skillgauge lints its skills but runs nothing.',
    '此工作区不受信任，Skillgauge 只检查技能，不会运行任何内容。',
  );
  void window.showWarningMessage(message, manage).then((choice) => {
    if (choice) void commands.executeCommand('workbench.trust.manage');
  });
  throw new CancellationError();
}
