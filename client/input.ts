import { CancellationError, type InputBoxOptions, type OpenDialogOptions, window } from 'vscode';
import { t } from './locale';

/** Ends the command quietly where the user dismissed a question. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new CancellationError();
  return answer;
}

interface TextQuestion extends Omit<InputBoxOptions, 'validateInput'> {
  /** Any answer will do, even an empty one. */
  optional?: boolean;
  /** What is wrong with an answer, if anything. */
  fault?(text: string): string | undefined;
}

/** The answer, trimmed. The box stays open while the user looks something up. */
export async function askText({ optional, fault, ...box }: TextQuestion): Promise<string> {
  const faultOf = (text: string): string | undefined =>
    text.trim() ? fault?.(text.trim()) : t('This cannot be empty.', '不能为空。');
  const validateInput = optional ? undefined : faultOf;
  return answered(await window.showInputBox({ ...box, validateInput, ignoreFocusOut: true })).trim();
}

export async function askForFile(options: OpenDialogOptions): Promise<string> {
  return answered((await window.showOpenDialog(options))?.[0]).fsPath;
}

export function askForFolder(options: OpenDialogOptions): Promise<string> {
  return askForFile({ ...options, canSelectFiles: false, canSelectFolders: true });
}
