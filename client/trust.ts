import { CancellationError, commands, window, workspace } from 'vscode';
import { t } from './locale';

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
