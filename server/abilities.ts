import type { ClientCapabilities, ResourceOperationKind } from 'vscode-languageserver';
import * as z from 'zod';

/** What the client has said that it can do. The server asks nothing more of it. */
export interface Abilities {
  pullsDiagnostics: boolean;
  refreshesDiagnostics: boolean;
  refreshesHints: boolean;
  documentChanges: boolean;
  fileOperations: readonly ResourceOperationKind[];
  snippetEdits: boolean;
  snippetCompletions: boolean;
  markdownHovers: boolean;
  nestedSymbols: boolean;
  preparesRename: boolean;
  /** The languages in which the editor itself outlines headings and completes links. */
  markdownLanguages: string[];
}

const experimentalSchema = z.object({ markdownLanguages: z.array(z.string()) }).catch({ markdownLanguages: [] });

export function abilitiesOf({ textDocument, workspace, experimental }: ClientCapabilities = {}): Abilities {
  const fileOperations = workspace?.workspaceEdit?.resourceOperations ?? [];
  // File operations exist only inside `documentChanges`, and Neovim announces just the former.
  const documentChanges = Boolean(workspace?.workspaceEdit?.documentChanges) || fileOperations.length > 0;
  return {
    pullsDiagnostics: Boolean(textDocument?.diagnostic),
    refreshesDiagnostics: Boolean(workspace?.diagnostics?.refreshSupport),
    refreshesHints: Boolean(workspace?.inlayHint?.refreshSupport),
    documentChanges,
    fileOperations,
    snippetEdits: documentChanges && Boolean(workspace?.workspaceEdit?.snippetEditSupport),
    snippetCompletions: Boolean(textDocument?.completion?.completionItem?.snippetSupport),
    markdownHovers: Boolean(textDocument?.hover?.contentFormat?.includes('markdown')),
    nestedSymbols: Boolean(textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport),
    preparesRename: Boolean(textDocument?.rename?.prepareSupport),
    ...experimentalSchema.parse(experimental),
  };
}
