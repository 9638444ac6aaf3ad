import { randomUUID } from 'node:crypto';
import { type CancellationToken, commands, Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { Question } from '../workspace/conversation';
import { plainText } from './escaping';
import { openExhibit } from './exhibit';
import { t } from './locale';

/** A notification leaves the editor free but slides away, so the question also waits in the status bar. */
function askBeside({ message, detail, choices }: Question, token: CancellationToken): Promise<string | undefined> {
  const status = window.createStatusBarItem(StatusBarAlignment.Left);
  const command = `skillgauge.answer.${randomUUID()}`;
  let isOpen = true;
  const close = (): void => {
    isOpen = false;
  };
  const held: Disposable[] = [status, { dispose: close }];
  return new Promise<string | undefined>((resolve) => {
    const pick = async (): Promise<void> => {
      const choice = await window.showQuickPick(choices, { title: message, placeHolder: detail }, token);
      if (choice) resolve(choice.id);
    };
    held.push(commands.registerCommand(command, pick));
    held.push(token.onCancellationRequested(() => resolve(undefined)));
    if (token.isCancellationRequested) resolve(undefined);
    status.text = `$(question) ${t('Skillgauge is waiting for your answer', 'Skillgauge 正在等待你的回答')}`;
    status.backgroundColor = new ThemeColor('statusBarItem.warningBackground');
    status.command = command;
    status.show();
    const items = choices.map(({ id, label }) => ({ id, title: label }));
    void window
      .showInformationMessage(plainText([message, detail].filter(Boolean).join(' ')), ...items)
      .then((choice) => {
        // Escape closes notifications too, and an author who is editing presses it for other reasons.
        if (!choice) return;
        if (isOpen) return resolve(choice.id);
        // An extension cannot take its notification down, so its buttons outlive the question.
        void window.showWarningMessage(
          t('That question is no longer open, so nothing was done.', '该问题已经结束，因此没有执行任何操作。'),
        );
      });
  }).finally(() => Disposable.from(...held).dispose());
}

/** The id of the choice; `undefined` when the question is dismissed or withdrawn. */
export async function askInEditor(question: Question, token: CancellationToken): Promise<string | undefined> {
  const { message, detail, exhibit, choices } = question;
  if (!exhibit) {
    const items = choices.map(({ id, label }) => ({ id, title: label }));
    return (await window.showInformationMessage(message, { modal: true, detail }, ...items))?.id;
  }
  const close = await openExhibit(exhibit);
  try {
    return await askBeside(question, token);
  } finally {
    await close();
  }
}
