import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import type { CodeAction, InitializeParams, Position, Range, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { type LanguageServer, startLanguageServer } from '../support/lsp-client';

export const patiently = { timeout: 60_000 };

export const header = (name = 'demo') =>
  `---\nname: ${name}\ndescription: Totals invoices by month. Use when the user asks to "total invoices" or "sum the bills".\n---\n`;

/** One server for all the tests of a file or a group, since starting it is most of their cost. */
export function sharedServer(initialize: Partial<InitializeParams> = {}) {
  const server = {} as LanguageServer;
  beforeAll(async () => void Object.assign(server, await startLanguageServer(initialize)));
  afterAll(() => server.stop());
  return server;
}

const documentOf = (text: string) => TextDocument.create('', '', 0, text);

/** The position just inside some words of a text. */
export const inside = (text: string, words: string): Position => documentOf(text).positionAt(text.indexOf(words) + 1);

export const endOf = (text: string, words: string): Position =>
  documentOf(text).positionAt(text.lastIndexOf(words) + words.length);

export const textIn = (text: string, range: Range) => documentOf(text).getText(range);

export const actionsAt = (server: LanguageServer, path: string, position: Position, only?: string[]) =>
  server.ask<CodeAction[]>('textDocument/codeAction', path, {
    range: { start: position, end: position },
    context: { diagnostics: [], only },
  });

function editFile(uri: string, edits: TextEdit[]) {
  const path = fileURLToPath(uri);
  writeFileSync(path, TextDocument.applyEdits(documentOf(new TextDecoder().decode(readFileSync(path))), edits));
}

/** Applies an edit without snippets to the disk, as an editor would apply and save it. */
export function applyToDisk(edit: WorkspaceEdit | null | undefined) {
  for (const [uri, edits] of Object.entries(edit?.changes ?? {})) editFile(uri, edits);
  for (const change of edit?.documentChanges ?? []) {
    if (!('kind' in change)) {
      editFile(change.textDocument.uri, change.edits as TextEdit[]);
      continue;
    }
    const path = fileURLToPath(change.kind === 'rename' ? change.newUri : change.uri);
    mkdirSync(dirname(path), { recursive: true });
    if (change.kind === 'rename') renameSync(fileURLToPath(change.oldUri), path);
    else writeFileSync(path, '', { flag: 'wx' });
  }
}
