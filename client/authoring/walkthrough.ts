import { commands, Disposable, type ExtensionContext, languages, type Uri, window } from 'vscode';
import { evidenceChanged } from '../app/requests';
import { isSkillFile } from '../current-skill';
import { isStored } from '../evaluation/stored';
import { workspaceRoots } from '../folders';

/** Ticks off the steps that the author has done without the walkthrough's buttons. */
export function followWalkthrough({ extension }: ExtensionContext): Disposable {
  const ticked = new Set<string>();
  // A context key would not do: VS Code misses one that was set before it loaded its walkthroughs.
  const tick = (step: 'new' | 'fix' | 'evaluate'): void => {
    if (ticked.has(step)) return;
    ticked.add(step);
    // It stores the tick, and then rejects if the walkthrough is not loaded yet.
    commands.executeCommand('welcome.markStepComplete', `${extension.id}#start#${step}`).then(undefined, () => {});
  };
  const noteResults = (): void => {
    if (workspaceRoots().some((root) => isStored(root, 'runs'))) tick('evaluate');
  };
  const counts = new Map<string, number>();
  const noteEditor = (editor = window.activeTextEditor): void => {
    if (editor && isSkillFile(editor.document.uri)) tick('new');
  };
  const noteFindings = (uri: Uri): void => {
    // Closing a file takes its findings away too.
    if (uri.toString() !== window.activeTextEditor?.document.uri.toString()) return;
    const count = languages.getDiagnostics(uri).filter(({ source }) => source === 'skillgauge').length;
    if (count < (counts.get(uri.fsPath) ?? 0)) tick('fix');
    counts.set(uri.fsPath, count);
  };
  noteEditor();
  noteResults();
  return Disposable.from(
    evidenceChanged.event(noteResults),
    window.onDidChangeActiveTextEditor(noteEditor),
    languages.onDidChangeDiagnostics(({ uris }) => uris.filter(isSkillFile).forEach(noteFindings)),
  );
}

export function openWalkthrough({ extension }: ExtensionContext): Thenable<unknown> {
  return commands.executeCommand('workbench.action.openWalkthrough', `${extension.id}#start`);
}
