import { basename } from 'node:path';
import { commands, type Diagnostic, type ExtensionContext, Uri, window } from 'vscode';
import { registerCommand } from '../command';
import { holdsPages } from '../pages/column';

const COMMAND = 'skillgauge.showRule';

/** A plain link to the manual would open its source, at the top. This one opens the rendered entry. */
export function linkToRulePage(diagnostic: Diagnostic): Diagnostic {
  if (typeof diagnostic.code !== 'object') return diagnostic;
  const { value, target } = diagnostic.code;
  const query = JSON.stringify([target.fragment, basename(target.path)]);
  diagnostic.code = { value, target: Uri.from({ scheme: 'command', path: COMMAND, query }) };
  return diagnostic;
}

export function registerRulePage(context: ExtensionContext): void {
  registerCommand(context, COMMAND, async (anchor: string = '', page: string = 'rules.md') => {
    const entry = Uri.joinPath(context.extensionUri, 'docs', basename(page)).with({ fragment: anchor });
    // A preview can open only beside the active column, which would add one more to the right of the pages.
    if (holdsPages(window.tabGroups.activeTabGroup))
      await commands.executeCommand('workbench.action.focusPreviousGroup');
    return commands.executeCommand('markdown.showPreviewToSide', entry);
  });
}
