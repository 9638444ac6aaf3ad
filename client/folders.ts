import { dirname } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { answered } from './input';
import { t } from './locale';

export function workspaceRoots(): string[] {
  return (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath);
}

/** The open folder that holds a path. */
export function rootOf(path: string): string | undefined {
  return workspace.getWorkspaceFolder(Uri.file(path))?.uri.fsPath;
}

/** The only open folder, else the one that the user picks. */
export async function chosenRoot(): Promise<string> {
  const [first, second] = workspaceRoots();
  if (!first) throw new Error(t('Open the folder of a project first.', '请先打开项目文件夹。'));
  return second ? answered(await window.showWorkspaceFolderPick()).uri.fsPath : first;
}

/** A folder in the project that the author is working on, for a command that needs no one skill. */
export async function workingFolder(): Promise<string> {
  const open = window.activeTextEditor?.document.uri;
  const isOfProject = open?.scheme === 'file' && (workspaceRoots().length === 0 || rootOf(open.fsPath));
  return isOfProject ? dirname(open.fsPath) : chosenRoot();
}
