import { type CancellationToken, commands, Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { Question } from '../../workspace/conversation';
import { plainText } from '../escaping';
import { t } from '../locale';
import { openExhibit } from './exhibit';

export const ANSWER_COMMAND = 'skillgauge.answerQuestion';

const REFUSALS = ['stop', 'discard', 'revert'];
const LABEL_CHARACTERS = 30;
const MORE = { title: t('More…', '更多…') };

type Picker = () => Promise<void>;

/** What offers the choices of each open question, oldest first. */
const waiting = new Set<Picker>();

/** The status bar names its own question. The palette names none, and gets the oldest. */
export async function answerQuestion(pick: Picker | undefined = [...waiting][0]): Promise<void> {
  await pick?.();
}

/** A notification slides away, so its question also waits in the status bar and the palette. */
function keepWaiting(pick: Picker): Disposable {
  const tellPalette = (): unknown => commands.executeCommand('setContext', 'skillgauge.isWaiting', waiting.size > 0);
  const title = t('Skillgauge is waiting for your answer', 'Skillgauge 正在等待你的回答');
  const status = window.createStatusBarItem(StatusBarAlignment.Left);
  status.text = `$(question) ${title}`;
  status.backgroundColor = new ThemeColor('statusBarItem.warningBackground');
  status.command = { command: ANSWER_COMMAND, title, arguments: [pick] };
  status.show();
  waiting.add(pick);
  tellPalette();
  return new Disposable(() => {
    status.dispose();
    waiting.delete(pick);
    tellPalette();
  });
}

/** Closing a notification is no answer, so a question that cannot be declined gets a choice that dismisses it. */
function withRefusal(choices: Question['choices']): { id?: string; label: string }[] {
  const hasRefusal = choices.some(({ id }) => REFUSALS.includes(id));
  return hasRefusal ? choices : [...choices, { label: t('Stop', '停止') }];
}

/** A notification cuts every label short where they do not all fit, so the later ones go behind one button. */
function buttonsOf(choices: ReturnType<typeof withRefusal>): { id?: string; title: string }[] {
  const buttons = choices.map(({ id, label }) => ({ id, title: label }));
  const fits = buttons.length <= 3 || buttons.map(({ title }) => title).join('').length <= LABEL_CHARACTERS;
  return fits ? buttons : [...buttons.slice(0, 2), MORE];
}

/** Asks in a way that leaves the editor free. */
function askBeside({ message, detail, choices: own }: Question, token: CancellationToken): Promise<string | undefined> {
  const choices = withRefusal(own);
  const held: Disposable[] = [];
  return new Promise<string | undefined>((resolve) => {
    const pick = async (): Promise<void> => {
      const choice = await window.showQuickPick(choices, { title: message, placeHolder: detail }, token);
      if (choice) resolve(choice.id);
    };
    held.push(
      keepWaiting(pick),
      token.onCancellationRequested(() => resolve(undefined)),
    );
    if (token.isCancellationRequested) resolve(undefined);
    void window
      .showInformationMessage(plainText([message, detail].filter(Boolean).join(' ')), ...buttonsOf(choices))
      .then((choice) => {
        // Escape closes notifications too, and an author who is editing presses it for other reasons.
        if (!choice) return;
        if (waiting.has(pick)) return choice === MORE ? pick() : resolve(choice.id);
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
