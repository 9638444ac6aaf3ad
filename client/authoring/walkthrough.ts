import { commands, Disposable, type ExtensionContext, languages, type Uri, window } from 'vscode';
import { isSkillFile } from '../current-skill';

function tick(step: 'hasOpenedSkill' | 'hasFixedFinding'): void {
  void commands.executeCommand('setContext', `skillgauge.${step}`, true);
}

/** Ticks off the steps that the author has done without the walkthrough's buttons. */
export function followWalkthrough(): Disposable {
  const counts = new Map<string, number>();
  const noteEditor = (editor = window.activeTextEditor): void => {
    if (editor && isSkillFile(editor.document.uri)) tick('hasOpenedSkill');
  };
  const noteFindings = (uri: Uri): void => {
    // Closing a file takes its findings away too.
    if (uri.toString() !== window.activeTextEditor?.document.uri.toString()) return;
    const count = languages.getDiagnostics(uri).filter(({ source }) => source === 'skillgauge').length;
    if (count < (counts.get(uri.fsPath) ?? 0)) tick('hasFixedFinding');
    counts.set(uri.fsPath, count);
  };
  noteEditor();
  return Disposable.from(
    window.onDidChangeActiveTextEditor(noteEditor),
    languages.onDidChangeDiagnostics(({ uris }) => uris.filter(isSkillFile).forEach(noteFindings)),
  );
}

export function openWalkthrough({ extension }: ExtensionContext): Thenable<unknown> {
  return commands.executeCommand('workbench.action.openWalkthrough', `${extension.id}#start`);
}
