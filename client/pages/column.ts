import { type TabGroup, TabInputWebview, ViewColumn, window } from 'vscode';

/** The editor puts a prefix of its own before a webview's type. */
const PAGE_TYPES = /(?:skillgauge\.page|markdown\.preview)$/;

export function holdsPages({ tabs, viewColumn }: TabGroup): boolean {
  return (
    viewColumn > ViewColumn.One &&
    tabs.some(({ input }) => input instanceof TabInputWebview && PAGE_TYPES.test(input.viewType))
  );
}

/** Reports and rule pages share one column, beside the text. */
export function pageColumn(): ViewColumn {
  return window.tabGroups.all.find(holdsPages)?.viewColumn ?? ViewColumn.Beside;
}
