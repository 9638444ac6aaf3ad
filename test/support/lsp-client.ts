import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type ClientCapabilities,
  createMessageConnection,
  type Diagnostic,
  type InitializeParams,
  type InitializeResult,
  StreamMessageReader,
  StreamMessageWriter,
  type TextDocumentContentChangeEvent,
} from 'vscode-languageserver/node';

/** What a current editor announces. `{}` is the barest client that the protocol allows. */
const richCapabilities: ClientCapabilities = {
  textDocument: {
    diagnostic: {},
    hover: { contentFormat: ['markdown'] },
    completion: { completionItem: { snippetSupport: true, documentationFormat: ['markdown'] } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
  workspace: {
    diagnostics: { refreshSupport: true },
    inlayHint: { refreshSupport: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'], snippetEditSupport: true },
  },
};

export const uriOf = (path: string) => pathToFileURL(path).href;

/** The built language server, started as editors start it and spoken to over standard input and output. */
export async function startLanguageServer(initialize: Partial<InitializeParams> = {}, entry = ['dist/cli.js', 'lsp']) {
  const [script = '', ...args] = entry;
  const child = spawn(process.execPath, [resolve(script), ...args, '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const exited = once(child, 'exit').finally(() => connection.dispose());
  const versions = new Map<string, number>();
  const published = new Map<string, Diagnostic[]>();
  const asked: string[] = [];
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    published.set(uri, diagnostics);
  });
  connection.onRequest((method) => {
    asked.push(method);
    return null;
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest<InitializeResult>('initialize', {
    processId: null,
    rootUri: null,
    capabilities: richCapabilities,
    ...initialize,
  });
  await connection.sendNotification('initialized', {});

  /** A request about one file, such as `ask('textDocument/hover', path, { position })`. */
  const ask = <Result>(method: string, path: string, params: object = {}) =>
    connection.sendRequest<Result>(method, { textDocument: { uri: uriOf(path) }, ...params });

  return {
    pid: child.pid as number,
    connection,
    capabilities,
    ask,
    /** The methods of the requests that the server has sent. */
    asked,
    /** With no text, the file is read as an editor reads it: its byte-order mark is hidden. */
    open(path: string, text = new TextDecoder().decode(readFileSync(path)), languageId = 'markdown') {
      versions.set(path, 1);
      const textDocument = { uri: uriOf(path), languageId, version: 1, text };
      return connection.sendNotification('textDocument/didOpen', { textDocument });
    },
    /** Replaces the whole text, or a range of it. */
    change(path: string, change: string | TextDocumentContentChangeEvent) {
      const version = (versions.get(path) ?? 0) + 1;
      versions.set(path, version);
      return connection.sendNotification('textDocument/didChange', {
        textDocument: { uri: uriOf(path), version },
        contentChanges: [typeof change === 'string' ? { text: change } : change],
      });
    },
    close: (path: string) =>
      connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(path) } }),
    /** Pulls a file's diagnostics. */
    diagnostics: async (path: string) => (await ask<{ items: Diagnostic[] }>('textDocument/diagnostic', path)).items,
    /** What was last pushed for a file. */
    pushed: (path: string) => published.get(uriOf(path)),
    /** Shuts the server down, and gives its exit code. */
    async stop() {
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      return (await exited)[0] as number | null;
    },
  };
}

export type LanguageServer = Awaited<ReturnType<typeof startLanguageServer>>;
