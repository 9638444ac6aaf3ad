import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  CodeAction,
  CodeActionKind,
  CodeLens,
  type Command,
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
import { plural } from '../../rubric/plural';
import { read } from '../app/requests';
import { isSkillFile, SKILL_FILES, skillAt } from '../current-skill';
import { isStored } from '../evaluation/stored';
import { t } from '../locale';
import { nearestLine } from '../nearest-line';
import { onSkillsChanged } from '../skill-changes';

/** A rule, with the text that its line had when it was listed. By that it is found again as the author types. */
type Placed = ListedDrill & { lineText: string; section: number };

const HEADING = /^#{1,6} /;
/** Fewer lines of prose than this are scattered through most sections, where a lens would be clutter. */
const FEWEST_IN_PROSE = 3;

const canBeDrilled = ({ reason, isProse }: ListedDrill): boolean => !reason || isProse === true;

function locate({ line, lineText, result }: Placed, document: TextDocument): { range: Range; isStale: boolean } {
  const nearest = nearestLine(document, line - 1, lineText);
  const { range } = nearest ?? document.lineAt(Math.min(line, document.lineCount) - 1);
  return { range, isStale: nearest === undefined || result?.stale === true };
}

function drillCommand(title: string, drills: Placed[], document: TextDocument): Command {
  const lines = drills.map((drill) => locate(drill, document).range.start.line + 1);
  return { title, command: 'skillgauge.drill', arguments: [document.fileName, lines] };
}

function resultLenses(drill: Placed, document: TextDocument): CodeLens[] {
  if (!drill.mark) return [];
  const { summary } = drill.mark;
  const { range, isStale } = locate(drill, document);
  const title = isStale ? t(`stale: ${summary}`, `已过期：${summary}`) : summary;
  const at = [document.fileName, range.start.line + 1];
  return [
    new CodeLens(range, { title, command: 'skillgauge.showDrills', arguments: at }),
    ...(isStale ? [new CodeLens(range, drillCommand(t('Drill again', '再次演练'), [drill], document))] : []),
  ];
}

function drillTitle(drills: Placed[]): string {
  const count = drills.length;
  if (drills.every(({ kind }) => kind === 'ban')) return t(`Drill ${plural(count, 'ban')}`, `演练 ${count} 条禁令`);
  if (drills.every(({ kind }) => kind === 'failure'))
    return t(`Drill ${plural(count, 'failure mode')}`, `演练 ${count} 个失败模式`);
  return t(`Drill ${count} failure modes and bans`, `演练 ${count} 个失败模式和禁令`);
}

/** The undrilled rules of a section share one lens, on the first of them. */
function startLenses(drills: Placed[], document: TextDocument): CodeLens[] {
  const undrilled = drills.filter((drill) => !drill.mark && canBeDrilled(drill));
  return undrilled.flatMap((drill) => {
    const group = undrilled.filter(({ section }) => section === drill.section);
    const isWorthALens = group.length >= FEWEST_IN_PROSE || group.some(({ reason }) => !reason);
    if (drill !== group[0] || !isWorthALens) return [];
    return new CodeLens(locate(drill, document).range, drillCommand(drillTitle(group), group, document));
  });
}

function actionsAt(line: number, drills: Placed[], document: TextDocument): CodeAction[] {
  const drill = drills.find((each) => canBeDrilled(each) && locate(each, document).range.start.line === line);
  if (!drill) return [];
  const title =
    drill.kind === 'ban' ? t('Drill this ban', '演练这条禁令') : t('Drill this failure mode', '演练这个失败模式');
  return [
    Object.assign(new CodeAction(title, CodeActionKind.Empty), { command: drillCommand(title, [drill], document) }),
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

/** The lenses and diagnostics of each open skill that has cases or runs. What is stored is never read while typing. */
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
    const { folder } = skillAt(skill);
    // A drill is built on a case, so this spares a process for each skill that is only being read or linted.
    const mayHaveCases = (): boolean => existsSync(join(folder, 'evals')) || isStored(folder, 'runs');
    if (!isSkillFile(uri) || !(known.has(document) || mayHaveCases())) return;
    const text = document.getText();
    // A skill that cannot be read is reported by the linter.
    const listed = await read(context, 'listDrills', { skill, text }).catch(() => []);
    if (document.isClosed) return;
    const lines = text.split(/\r?\n/);
    known.set(
      document,
      listed.map((drill) => ({
        ...drill,
        lineText: lines[drill.line - 1] ?? '',
        section: lines.findLastIndex((line, at) => at < drill.line && HEADING.test(line)),
      })),
    );
    diagnose(document);
    changed.fire();
    onListed(skill, listed.some(({ result }) => result) ? listed : []);
  };
  const loadAll = (): void => void Promise.all(workspace.textDocuments.map(load));
  const provideCodeLenses = (document: TextDocument): CodeLens[] => {
    const drills = workspace.getConfiguration('skillgauge').get('codeLens') ? (known.get(document) ?? []) : [];
    return [...drills.flatMap((drill) => resultLenses(drill, document)), ...startLenses(drills, document)];
  };
  const selector = { scheme: 'file', pattern: SKILL_FILES };
  loadAll();
  return Disposable.from(
    changed,
    diagnostics,
    languages.registerCodeLensProvider(selector, { provideCodeLenses, onDidChangeCodeLenses: changed.event }),
    languages.registerCodeActionsProvider(selector, {
      provideCodeActions: (document, { start }) => actionsAt(start.line, known.get(document) ?? [], document),
    }),
    onSkillsChanged(loadAll),
    workspace.onDidOpenTextDocument(load),
    workspace.onDidChangeTextDocument(({ document }) => known.has(document) && diagnose(document)),
    workspace.onDidCloseTextDocument((document) => known.delete(document) && diagnose(document)),
    // An editor drops a pending redraw when it loses the focus, as it does to the page that has just opened.
    window.onDidChangeActiveTextEditor((editor) => editor && known.has(editor.document) && changed.fire()),
  );
}
