import { type Disposable, EventEmitter, type ExtensionContext, languages, type TextDocument, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { RequestParams, Requests } from '../../server/protocol';
import { workspaceSkills } from '../current-skill';
import { documentSelector } from './documents';

/** The way to the language server. It starts only where there is a skill, so other Markdown costs nothing. */
export class ServerLink implements Disposable {
  private client: Promise<LanguageClient> | undefined;
  private readonly checked = new EventEmitter<void>();
  private readonly opening = workspace.onDidOpenTextDocument((document) => this.startFor(document));
  /** Fires each time that the server has checked a file. */
  readonly onChecked = this.checked.event;

  constructor(private readonly context: ExtensionContext) {
    for (const document of workspace.textDocuments) this.startFor(document);
    // A resource may be renamed before any skill is opened.
    if (!this.client) void workspaceSkills().then((skills) => (skills.length > 0 ? this.started() : undefined));
  }

  private startFor(document: TextDocument): void {
    if (!this.client && languages.match(documentSelector, document) > 0) void this.started();
  }

  private started(): Promise<LanguageClient> {
    this.client ??= import('./language-client').then(({ startClient }) =>
      startClient(this.context, () => this.checked.fire()),
    );
    return this.client;
  }

  async ask<Method extends keyof Requests>(method: Method, document: TextDocument): Promise<Requests[Method]> {
    const params: RequestParams = { textDocument: { uri: document.uri.toString() } };
    return (await this.started()).sendRequest(method, params);
  }

  /** Also brings back a server that crashed too often to be restarted unasked. */
  async restart(): Promise<void> {
    const client = await this.started();
    await (client.isRunning() ? client.restart() : client.start());
  }

  dispose(): void {
    this.opening.dispose();
    this.checked.dispose();
    void this.client?.then((client) => client.dispose());
  }
}
