import { type ExtensionContext, extensions, Uri, workspace } from 'vscode';
import {
  DocumentDiagnosticRequest,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  type StaticFeature,
  TransportKind,
} from 'vscode-languageclient/node';
import { saveEdits } from '../saving';
import { BuiltInReports } from './built-in-reports';
import { documentSelector } from './documents';
import { linkToRulePage } from './rule-page';

/** Tells the server where VS Code's own Markdown features are at work, which differs between versions and forks. */
const builtInMarkdown: StaticFeature = {
  fillClientCapabilities(capabilities) {
    const events: string[] =
      extensions.getExtension('vscode.markdown-language-features')?.packageJSON.activationEvents ?? [];
    capabilities.experimental = {
      markdownLanguages: events.flatMap((event) => /^onLanguage:(.+)/.exec(event)?.[1] ?? []),
    };
  },
  initialize() {},
  clear() {},
  getState: () => ({ kind: 'static' }),
};

export async function startClient(context: ExtensionContext, onChecked: () => void): Promise<LanguageClient> {
  const builtIn = new BuiltInReports((document) => {
    client.getFeature(DocumentDiagnosticRequest.method).getProvider(document)?.onDidChangeDiagnosticsEmitter.fire();
  });
  const middleware: Middleware = {
    async provideDiagnostics(document, previousResultId, token, next) {
      const report = await next(document, previousResultId, token);
      onChecked();
      if (!report || !('items' in report)) return report;
      const items = builtIn.leaveOut('uri' in document ? document.uri : document, report.items);
      return { ...report, items: items.map(linkToRulePage) };
    },
    // The server's commands change a file on the disk, which the editor reloads only if nothing is unsaved.
    async executeCommand(command, args, next) {
      await saveEdits(Uri.parse(args[0]).fsPath);
      return next(command, args);
    },
  };
  const client = new LanguageClient(
    'skillgauge',
    'Skillgauge',
    // Not in the workspace, where it would hold the folder open on Windows.
    {
      module: context.asAbsolutePath('dist/server.js'),
      transport: TransportKind.ipc,
      options: { cwd: context.extensionPath },
    },
    {
      // Any Markdown file may belong to a skill, though none of them is a reason to start the server.
      documentSelector: [...documentSelector, { scheme: 'file', pattern: '**/*.md' }],
      middleware,
      initializationOptions: () => workspace.getConfiguration().get('skillgauge'),
      synchronize: { configurationSection: 'skillgauge' },
      diagnosticPullOptions: { onChange: true, onSave: true },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  client.registerFeature(builtInMarkdown);
  context.subscriptions.push(builtIn);
  // The library reports a failed start itself, and restarts a server that crashes.
  await client.start().catch(() => {});
  return client;
}
