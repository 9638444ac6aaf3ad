import { randomUUID } from 'node:crypto';
import { commands, TabInputText, TabInputTextDiff, Uri, window, workspace } from 'vscode';
import type { Exhibit } from '../../workspace/conversation';
import { t } from '../locale';

/** Opens an exhibit, and gives the function that saves the author's edits to it and closes it. */
export async function openExhibit(exhibit: Exhibit): Promise<() => Promise<void>> {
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
