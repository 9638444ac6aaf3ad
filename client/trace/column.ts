import { type TextDocument, ViewColumn, window } from 'vscode';

/** Where a document is in view, or else the first column, so that it does not cover the trace's page. */
export function columnOf(document: TextDocument): ViewColumn {
  return window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? ViewColumn.One;
}
