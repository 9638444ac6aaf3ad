import { type ExtensionContext, type Uri, workspace } from 'vscode';
import { read } from './requests';

/** Saves a file whole or not at all. Only the editor can reach a target that is not on this machine's disk. */
export async function saveFile(context: ExtensionContext, target: Uri, content: Buffer): Promise<void> {
  if (target.scheme !== 'file') return workspace.fs.writeFile(target, content);
  await read(context, 'saveFile', { path: target.fsPath, base64: content.toString('base64') });
}
