import { basename, isAbsolute, relative, sep } from 'node:path';
import { workspace } from 'vscode';
import { t } from './locale';

/** Saves a file, or all that are in a folder. A use case reads the disk, so what the author sees must be there. */
export async function saveEdits(path: string): Promise<void> {
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => {
    const route = relative(path, uri.fsPath);
    return isDirty && uri.scheme === 'file' && !isAbsolute(route) && route.split(sep)[0] !== '..';
  });
  for (const document of unsaved) {
    if (await document.save()) continue;
    const name = basename(document.fileName);
    throw new Error(t(`${name} could not be saved, so nothing was run.`, `无法保存 ${name}，因此没有运行。`));
  }
}
