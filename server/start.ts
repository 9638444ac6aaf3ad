import {
  type Connection,
  MessageType,
  type ServerCapabilities,
  ShowMessageNotification,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { expectEdits } from '../rubric/memoize';
import { tuneCompilerFor } from '../workspace/linting/compiler-settings';
import { t } from '../workspace/locale';
import { type Abilities, abilitiesOf } from './abilities';
import { editorSettingsSchema } from './editor-settings';
import { BYTE_COMMANDS, serveByteFixes } from './features/byte-fixes';
import { CODE_ACTION_KINDS, serveCodeActions } from './features/code-actions';
import { COMPLETION_TRIGGERS, serveCompletion } from './features/completion';
import { serveDiagnostics } from './features/diagnostics';
import { serveHover } from './features/hover';
import { serveLinks } from './features/links';
import { serveOutline } from './features/outline';
import { serveRename } from './features/rename';
import { serveScore } from './features/score';
import { serveTokenHints } from './features/token-hints';
import { OpenFiles } from './open-files';
import type { Session } from './session';

const features = [
  serveDiagnostics,
  serveCodeActions,
  serveByteFixes,
  serveCompletion,
  serveHover,
  serveLinks,
  serveRename,
  serveOutline,
  serveTokenHints,
  serveScore,
];

function capabilitiesFor({ fileOperations, preparesRename }: Abilities): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    diagnosticProvider: { identifier: 'skillgauge', interFileDependencies: false, workspaceDiagnostics: false },
    codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
    executeCommandProvider: { commands: BYTE_COMMANDS },
    completionProvider: { triggerCharacters: COMPLETION_TRIGGERS },
    hoverProvider: true,
    definitionProvider: true,
    documentLinkProvider: {},
    renameProvider: fileOperations.includes('rename') && (preparesRename ? { prepareProvider: true } : true),
    documentSymbolProvider: { label: 'Skillgauge' },
    inlayHintProvider: true,
    workspace: { fileOperations: { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] } } },
  };
}

function configure(session: Session, section: unknown): void {
  const { data, error } = editorSettingsSchema.safeParse(section ?? {});
  if (data) {
    session.settings = data;
    session.files.forget();
    return;
  }
  const cause = error.issues.map(({ path, message }) => `${['skillgauge', ...path].join('.')}: ${message}`).join('; ');
  void session.connection.sendNotification(ShowMessageNotification.type, {
    type: MessageType.Warning,
    message: t(`The editor's settings were not applied. ${cause}`, `编辑器设置未生效。${cause}`),
  });
}

/** Serves one client until it exits. */
export function startServer(connection: Connection): void {
  expectEdits();
  tuneCompilerFor('typing');
  connection.onInitialize(({ capabilities, locale, initializationOptions }) => {
    if (locale) process.env.SKILLGAUGE_LANG = locale;
    const session: Session = {
      connection,
      abilities: abilitiesOf(capabilities),
      settings: editorSettingsSchema.parse({}),
      files: new OpenFiles(connection, () => session.settings.hosts),
    };
    configure(session, initializationOptions);
    connection.onDidChangeConfiguration(({ settings }) => {
      if (settings?.skillgauge) configure(session, settings.skillgauge);
    });
    for (const serve of features) serve(session);
    return { capabilities: capabilitiesFor(session.abilities), serverInfo: { name: 'Skillgauge' } };
  });
  connection.listen();
}
