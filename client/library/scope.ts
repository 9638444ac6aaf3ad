import { homedir } from 'node:os';
import { CancellationError, window, workspace } from 'vscode';
import { t } from '../locale';

export function workspaceRoots(): string[] {
  return (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
}

/** A call over the whole library: every open folder, and the hosts' user folders. */
export function overLibrary(command: string, ...flags: string[]): { args: string[]; cwd: string } {
  const roots = workspaceRoots();
  return {
    args: [command, ...roots, roots.length > 0 ? '--user' : '--no-workspace', ...flags],
    cwd: roots[0] ?? homedir(),
  };
}

/** The project that something new is to go into. */
export async function chosenRoot(): Promise<string> {
  const [first, second] = workspaceRoots();
  if (!first) throw new Error(t('Open a folder first.', '请先打开一个文件夹。'));
  return second ? answered(await window.showWorkspaceFolderPick()).uri.fsPath : first;
}

/** Ends the command quietly where the user dismissed a question. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new CancellationError();
  return answer;
}

export async function askText(title: string, prompt: string, { optional = false } = {}): Promise<string> {
  const validateInput = (text: string): string | undefined =>
    optional || text.trim() ? undefined : t('It cannot be empty.', '不能为空。');
  return answered(await window.showInputBox({ title, prompt, validateInput, ignoreFocusOut: true })).trim();
}
