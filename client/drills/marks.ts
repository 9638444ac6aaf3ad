import {
  CodeLens,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  EventEmitter,
  type ExtensionContext,
  languages,
  type Range,
  type TextDocument,
  window,
  workspace,
} from 'vscode';
import type { ListedDrill } from '../../app/drills/stored';
import { read } from '../app/requests';
import { isSkillFile, SKILL_FILES, skillAt } from '../current-skill';
import { isStored } from '../evaluation/stored';
import { t } from '../locale';
import { nearestLine } from '../nearest-line';
import { onSkillsChanged } from '../skill-changes';

/** A rule, with the text that its line had when it was listed. By that it is found again as the author types. */
type Placed = ListedDrill & { lineText: string };

function locate({ line, lineText, result }: Placed, document: TextDocument): { range: Range; isStale: boolean } {
  const nearest = nearestLine(document, line - 1, lineText);
  const { range } = nearest ?? document.lineAt(Math.min(line, document.lineCount) - 1);
  return { range, isStale: nearest === undefined || result?.stale === true };
}

function lensOf(drill: Placed, document: TextDocument): CodeLens[] {
  const { range, isStale } = locate(drill, document);
  const { mark, reason, isProse } = drill;
  if (!mark && reason && !isProse) return [];
  const at = [document.fileName, range.start.line + 1];
  const again = { title: mark ? t('Drill again', '再次演练') : t('Drill', '演练'), command: 'skillgauge.drill' };
  const title = mark && (isStale ? t(`stale: ${mark.summary}`, `已过期：${mark.summary}`) : mark.summary);
  return [
    ...(title ? [new CodeLens(range, { title, command: 'skillgauge.showDrills', arguments: at })] : []),
    ...(!mark || isStale ? [new CodeLens(range, { ...again, arguments: at })] : []),
  ];
}

function diagnosticOf(drill: Placed, document: TextDocument): Diagnostic[] {
  const { range, isStale } = locate(drill, document);
  if (drill.mark?.state !== 'failed' || isStale) return [];
  const { summary, detail = '' } = drill.mark;
  const message = t(
    `The agent ignores this line: ${summary}. Reword it or move it beside its step, and drill again.\n${detail}`,
    `智能体没有遵守这一行：${summary}。请改写它，或把它移到对应步骤旁，然后再次演练。\n${detail}`,
  );
  return [Object.assign(new Diagnostic(range, message, DiagnosticSeverity.Warning), { source: 'skillgauge drill' })];
}

/** The lenses and diagnostics of each open skill that has been drilled. What is stored is never read while typing. */
export function drillMarks(
  context: ExtensionContext,
  onListed: (file: string, drills: ListedDrill[]) => void,
): Disposable {
  const known = new Map<TextDocument, Placed[]>();
  const changed = new EventEmitter<void>();
  const diagnostics = languages.createDiagnosticCollection('skillgauge-drill');
  const diagnose = (document: TextDocument): void =>
    diagnostics.set(
      document.uri,
      known.get(document)?.flatMap((drill) => diagnosticOf(drill, document)),
    );
  const load = async (document: TextDocument): Promise<void> => {
    const { uri, fileName: skill } = document;
    // Spares a process for each skill that is opened in a project where nothing has been studied.
    if (!isSkillFile(uri) || !(known.has(document) || isStored(skillAt(skill).folder, 'runs/studies'))) return;
    const text = document.getText();
    // A skill that cannot be read is reported by the linter.
    const listed = await read(context, 'listDrills', { skill, text }).catch(() => []);
    const drills = listed.some(({ result }) => result) ? listed : [];
    if (document.isClosed) return;
    const lines = text.split(/\r?\n/);
    known.set(
      document,
      drills.map((drill) => ({ ...drill, lineText: lines[drill.line - 1] ?? '' })),
    );
    diagnose(document);
    changed.fire();
    onListed(skill, drills);
  };
  const loadAll = (): void => void Promise.all(workspace.textDocuments.map(load));
  const provideCodeLenses = (document: TextDocument): CodeLens[] =>
    workspace.getConfiguration('skillgauge').get('codeLens')
      ? (known.get(document) ?? []).flatMap((drill) => lensOf(drill, document))
      : [];
  loadAll();
  return Disposable.from(
    changed,
    diagnostics,
    languages.registerCodeLensProvider(
      { scheme: 'file', pattern: SKILL_FILES },
      { provideCodeLenses, onDidChangeCodeLenses: changed.event },
    ),
    onSkillsChanged(loadAll),
    workspace.onDidOpenTextDocument(load),
    workspace.onDidChangeTextDocument(({ document }) => known.has(document) && diagnose(document)),
    workspace.onDidCloseTextDocument((document) => known.delete(document) && diagnose(document)),
    // An editor drops a pending redraw when it loses the focus, as it does to the page that has just opened.
    window.onDidChangeActiveTextEditor((editor) => editor && known.has(editor.document) && changed.fire()),
  );
}
