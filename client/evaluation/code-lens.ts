import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  CodeLens,
  type Disposable,
  EventEmitter,
  type ExtensionContext,
  languages,
  Range,
  type TextDocument,
  window,
  workspace,
} from 'vscode';
import type { Scorecard } from '../../evaluation/measured';
import type { SectionWorth } from '../../evaluation/sections';
import { runCliJson } from '../cli-task';
import { skillAt } from '../current-skill';
import { t } from '../locale';
import { effectCaption } from './captions';
import { evidenceChanged, reading } from './tasks';

const SETTLE_MS = 500;

/** Whether the `.skillgauge` folder of a project at or above this folder holds a path. */
function isStored(folder: string, path: string): boolean {
  return (
    existsSync(join(folder, '.skillgauge', path)) || (dirname(folder) !== folder && isStored(dirname(folder), path))
  );
}

function lens(line: number, title: string, command: string, ...args: unknown[]): CodeLens {
  // A lens drops a plain space after its icon.
  return new CodeLens(new Range(line, 0, line, 0), {
    title: title.replace(/^(\$\(.+?\)) /, '$1\u00A0'),
    command,
    arguments: args,
  });
}

/** Unsaved edits move a heading, so it is sought by its words, nearest to where it was saved. */
function headingLine(document: TextDocument, { title, line }: SectionWorth): number | undefined {
  if (!document.isDirty) return line - 1;
  const words = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
  const lines = document.getText().split('\n');
  const matches = lines.flatMap((text, index) => (/^ {0,3}#/.test(text) && words(text) === words(title) ? index : []));
  return matches.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}

function lensesOf(document: TextDocument, { effect, total, sections }: Partial<Scorecard>): CodeLens[] {
  const { uri, isDirty } = document;
  const lenses = [lens(0, `$(beaker) ${t('Evaluate this skill', '评估此技能')}`, 'skillgauge.evaluate', uri)];
  if (effect) {
    // A clone has the verdict from the ledger, but not the runs.
    const hasRuns = isStored(dirname(uri.fsPath), join('runs', effect.evaluation));
    const command = hasRuns ? 'skillgauge.showEvaluations' : 'skillgauge.showScorecard';
    lenses.push(lens(0, effectCaption(effect, effect.stale || isDirty), command, uri, effect.evaluation));
  }
  if (total && !isDirty) lenses.push(lens(0, `${total.points}/${total.outOf}`, 'skillgauge.showScorecard', uri));
  if (effect && sections?.stale !== false)
    lenses.push(lens(0, t('Measure each section', '测量各节'), 'skillgauge.measureSections', uri));
  for (const section of sections?.sections ?? []) {
    const line = headingLine(document, section);
    const cost = t(`${section.tokens} tokens`, `${section.tokens} 个 token`);
    const title = `${effectCaption(section, sections?.stale || isDirty)} · ${cost}`;
    if (line !== undefined) lenses.push(lens(line, title, 'skillgauge.showEvaluations', uri, section.evaluation));
  }
  return lenses;
}

/** Evaluate, the last verdict, and each section's worth. What is stored is read once, never while the author types. */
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
  const read = async (file: string): Promise<Partial<Scorecard>> => {
    const skill = skillAt(file);
    // Spares a process for each skill that is opened in a project where nothing has been measured.
    if (!['runs', 'ledger.jsonl'].some((path) => isStored(skill.folder, path))) return {};
    // Broken settings are reported where they are written, and must not take Evaluate away.
    return runCliJson<Scorecard>(context, reading({ context, skill }, 'score')).catch(() => ({}));
  };
  const provideCodeLenses = async (document: TextDocument): Promise<CodeLens[]> => {
    if (!workspace.getConfiguration('skillgauge').get('codeLens')) return [];
    const scorecard = known.get(document.fileName) ?? read(document.fileName);
    known.set(document.fileName, scorecard);
    return lensesOf(document, await scorecard);
  };
  // Evaluations also come from a terminal, and from a pull.
  const stores = workspace.createFileSystemWatcher('**/.skillgauge/**/{ledger.jsonl,evaluation.json}');
  const isInKnownSkill = (path: string): boolean => [...known.keys()].some((file) => path.startsWith(dirname(file)));
  return [
    languages.registerCodeLensProvider(
      { scheme: 'file', pattern: '**/{SKILL,skill,Skill}.md' },
      { provideCodeLenses, onDidChangeCodeLenses: changed.event },
    ),
    changed,
    stores,
    stores.onDidCreate(forget),
    stores.onDidChange(forget),
    stores.onDidDelete(forget),
    evidenceChanged.event(forget),
    // An editor drops a pending redraw when it loses the focus, as it does to the report that has just opened.
    window.onDidChangeActiveTextEditor(redraw),
    workspace.onDidSaveTextDocument(({ fileName }) => isInKnownSkill(fileName) && forget()),
    // A document that changes and stays clean was changed on disk, by a checkout or another program.
    workspace.onDidChangeTextDocument(({ document }) => !document.isDirty && known.has(document.fileName) && forget()),
    workspace.onDidCloseTextDocument(({ fileName }) => known.delete(fileName)),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('skillgauge.codeLens') && redraw()),
  ];
}
