import {
  type CodeLens,
  type Disposable,
  EventEmitter,
  type ExtensionContext,
  languages,
  type TextDocument,
  window,
  workspace,
} from 'vscode';
import type { Scorecard } from '../../evaluation/studies/stored';
import { read } from '../app/requests';
import { SKILL_FILES, skillAround, skillAt } from '../current-skill';
import { rootOf } from '../folders';
import { onSkillsChanged } from '../skill-changes';
import { lensesOf } from './lenses';
import { isStored } from './stored';

const SETTLE_MS = 500;

/** Keeps the lenses up to date. What is stored is read once, never while the author types. */
export function evaluationLenses(context: ExtensionContext): Disposable[] {
  const known = new Map<string, Promise<Partial<Scorecard>>>();
  const changed = new EventEmitter<void>();
  let timer: NodeJS.Timeout | undefined;
  let isOutdated = false;
  const redraw = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (isOutdated) known.clear();
      isOutdated = false;
      changed.fire();
    }, SETTLE_MS);
  };
  const forget = (): void => {
    isOutdated = true;
    redraw();
  };
  const scorecardAt = async (file: string): Promise<Partial<Scorecard>> => {
    const skill = skillAt(file);
    // Spares a process for each skill that is opened in a project where nothing has been measured.
    if (!['runs', 'ledger.jsonl'].some((path) => isStored(skill.folder, path))) return {};
    // Broken settings are reported where they are written, and must not take Evaluate away.
    return read(context, 'scorecardOf', { skill: file }).catch(() => ({}));
  };
  const provideCodeLenses = async (document: TextDocument): Promise<CodeLens[]> => {
    if (!workspace.getConfiguration('skillgauge').get('codeLens')) return [];
    const scorecard = known.get(document.fileName) ?? scorecardAt(document.fileName);
    known.set(document.fileName, scorecard);
    return lensesOf(document, await scorecard);
  };
  return [
    languages.registerCodeLensProvider(
      { scheme: 'file', pattern: SKILL_FILES },
      { provideCodeLenses, onDidChangeCodeLenses: changed.event },
    ),
    changed,
    onSkillsChanged(forget),
    // An editor drops a pending redraw when it loses the focus, as it does to the report that has just opened.
    window.onDidChangeActiveTextEditor(redraw),
    // No watcher covers a skill outside the open folders.
    workspace.onDidSaveTextDocument(({ fileName }) => !rootOf(fileName) && skillAround(fileName) && forget()),
    // A document that changes and stays clean was changed on disk, by a checkout or another program.
    workspace.onDidChangeTextDocument(({ document }) => !document.isDirty && known.has(document.fileName) && forget()),
    workspace.onDidCloseTextDocument(({ fileName }) => known.delete(fileName)),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('skillgauge.codeLens') && redraw()),
  ];
}
