import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import type { RelatedPlace } from '../../rubric/finding';
import { SKILL_FILE } from '../../rubric/model/markdown-files';
import { t } from '../../workspace/locale';
import { manualEntry } from '../manual';
import type { Check } from '../open-files';
import { locationOf } from '../other-files';
import type { DiagnosticData } from '../protocol';
import type { Session } from '../session';
import type { Fault } from '../side-files';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

function labelOf({ path = SKILL_FILE, isFault }: RelatedPlace): string {
  if (isFault) return t('The fault is here.', '问题出在这里。');
  return /\.md$/i.test(path) ? t('Also here.', '这里也有。') : t('In the script.', '脚本中的位置。');
}

export function diagnosticOf(fault: Fault, { document, skill, owner = skill }: Omit<Check, 'faults'>): Diagnostic {
  return {
    range: skill?.rangeOf(fault) ?? { start: document.positionAt(fault.start), end: document.positionAt(fault.end) },
    severity: SEVERITIES[fault.severity],
    code: fault.rule,
    codeDescription: { href: manualEntry(fault.rule) },
    source: 'skillgauge',
    message: fault.message,
    relatedInformation:
      owner && fault.related?.map((place) => ({ location: locationOf(owner, place), message: labelOf(place) })),
    data: { builtIn: fault.builtIn ?? false } satisfies DiagnosticData,
  };
}

function diagnosticsOf({ files }: Session, uri: string): Diagnostic[] {
  const check = files.check(uri);
  return check?.faults.map((fault) => diagnosticOf(fault, check)) ?? [];
}

function push(session: Session): void {
  const { connection, files } = session;
  const waiting = new Set<string>();
  const publish = (uri: string): void => {
    waiting.delete(uri);
    const version = files.documents.get(uri)?.version;
    try {
      const diagnostics = version === undefined ? [] : diagnosticsOf(session, uri);
      void connection.sendDiagnostics({ uri, version, diagnostics });
    } catch (error) {
      connection.console.error(`${uri}: ${error instanceof Error ? error.stack : error}`);
    }
  };
  // No debounce: the timer only lets edits that have already arrived be checked as one.
  const schedule = (uri: string): void => {
    if (!waiting.has(uri)) setTimeout(publish, 0, uri);
    waiting.add(uri);
  };
  files.documents.onDidChangeContent(({ document }) => schedule(document.uri));
  files.documents.onDidClose(({ document }) => schedule(document.uri));
  files.onOutdated((uris) => uris.forEach(schedule));
}

export function serveDiagnostics(session: Session): void {
  const { connection, files, abilities } = session;
  connection.languages.diagnostics.on(({ textDocument }) => ({
    kind: 'full',
    items: diagnosticsOf(session, textDocument.uri),
  }));
  if (!abilities.pullsDiagnostics) push(session);
  else if (abilities.refreshesDiagnostics) {
    files.onOutdated(() => connection.languages.diagnostics.refresh().catch(() => {}));
  }
}
