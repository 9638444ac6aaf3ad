import { commands, type Disposable, window } from 'vscode';
import { isSkillFile } from '../current-skill';

/** Ticks off the first step once a skill is open. A walkthrough cannot see the editor's own context keys for a file. */
export function followWalkthrough(): Disposable {
  const tick = (editor = window.activeTextEditor): void => {
    if (editor && isSkillFile(editor.document.uri))
      void commands.executeCommand('setContext', 'skillgauge.hasOpenedSkill', true);
  };
  tick();
  return window.onDidChangeActiveTextEditor(tick);
}
