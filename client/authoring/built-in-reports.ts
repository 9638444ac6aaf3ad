import {
  type Diagnostic,
  type Disposable,
  languages,
  type Range,
  type TextDocument,
  type Uri,
  workspace,
} from 'vscode';
import type { DiagnosticData } from '../../server/protocol';
import { documentSelector } from './documents';

/** VS Code's skill validator names no source, and its JSON one names none or the language. */
function builtInRanges(uri: Uri): Range[] {
  return languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === undefined || source === 'json' || source === 'jsonc')
    .map(({ range }) => range);
}

/**
 * Keeps the author from reading a fault twice. It goes by what VS Code has really reported, because its validator
 * differs between versions and forks. The quick-fixes of a finding that is left out are still offered.
 */
export class BuiltInReports implements Disposable {
  /** What VS Code had reported when each file's findings were last sifted. */
  private readonly seen = new WeakMap<TextDocument, string>();
  private readonly listener: Disposable;

  constructor(onOutdated: (document: TextDocument) => void) {
    this.listener = languages.onDidChangeDiagnostics(({ uris }) => {
      const changed = new Set(uris.map(String));
      for (const document of workspace.textDocuments) {
        if (!changed.has(document.uri.toString()) || languages.match(documentSelector, document) === 0) continue;
        const ranges = JSON.stringify(builtInRanges(document.uri));
        if (ranges !== (this.seen.get(document) ?? '[]')) onOutdated(document);
        this.seen.set(document, ranges);
      }
    });
  }

  leaveOut(uri: Uri, ours: (Diagnostic & { data?: DiagnosticData })[]): Diagnostic[] {
    const theirs = builtInRanges(uri);
    return ours.filter(({ data, range }) => !data?.builtIn || !theirs.some((other) => other.intersection(range)));
  }

  dispose(): void {
    this.listener.dispose();
  }
}
