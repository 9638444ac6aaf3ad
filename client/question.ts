import { randomUUID } from 'node:crypto';
import {
  type CancellationToken,
  commands,
  Disposable,
  StatusBarAlignment,
  TabInputText,
  TabInputTextDiff,
  ThemeColor,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { Exhibit, Question } from '../workspace/conversation';
import { t } from './locale';
import { plainText } from './notification';

/** Opens an exhibit, and gives the function that saves the author's edits to it and closes it. */
async function openExhibit(exhibit: Exhibit): Promise<() => Promise<void>> {
  const shows = (input: unknown, uri: Uri): boolean =>
    (input instanceof TabInputText && input.uri.toString() === uri.toString() && exhibit.kind === 'text') ||
    (input instanceof TabInputTextDiff && input.modified.toString() === uri.toString());
  const close = async (uri: Uri): Promise<void> => {
    await window.tabGroups.close(
      window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ input }) => shows(input, uri)),
    );
  };
  if (exhibit.kind === 'diff') {
    const after = Uri.file(exhibit.after);
    await commands.executeCommand('vscode.diff', Uri.file(exhibit.before), after, exhibit.title, { preview: false });
    return async () => {
      await workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.toString() === after.toString())?.save();
      await close(after);
    };
  }
  const scheme = `skillgauge-${randomUUID()}`;
  const provider = workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: () => exhibit.content,
  });
  const uri = Uri.from({ scheme, path: `/${t('proposal', '提议')}.${exhibit.language === 'json' ? 'json' : 'md'}` });
  await window.showTextDocument(uri, { preview: false });
  return async () => {
    await close(uri);
    provider.dispose();
  };
}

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
