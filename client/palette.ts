import { commands, type Disposable, window, workspace } from 'vscode';
import { evidenceChanged } from './app/requests';
import { SKILL_FILES, skillInView } from './current-skill';
import { isStored } from './evaluation/stored';
import { workspaceRoots } from './folders';
import { watch } from './watching';

const STORED_FILES = '**/.skillgauge/{ledger.jsonl,runs/*/evaluation.json}';

function setContext(key: string, value: boolean): void {
  void commands.executeCommand('setContext', `skillgauge.${key}`, value);
}

/** Keeps the context keys by which package.json shows a command in the palette only where it applies. */
export function paletteContexts(): Disposable[] {
  const found = { skills: false, results: false };
  const update = (): void => {
    const skill = skillInView();
    const folders = [...workspaceRoots(), ...(skill ? [skill.folder] : [])];
    setContext('inSkill', skill !== undefined);
    setContext('hasSkills', found.skills || skill !== undefined);
    setContext(
      'hasResults',
      found.results || folders.some((folder) => isStored(folder, 'runs') || isStored(folder, 'ledger.jsonl')),
    );
  };
  const note = (kind: keyof typeof found): void => {
    if (found[kind]) return;
    found[kind] = true;
    update();
  };
  const search = async (): Promise<void> => {
    const exists = async (pattern: string): Promise<boolean> =>
      (await workspace.findFiles(pattern, '**/node_modules/**', 1)).length > 0;
    [found.skills, found.results] = await Promise.all([exists(SKILL_FILES), exists(STORED_FILES)]);
    update();
  };
  update();
  void search();
  return [
    window.onDidChangeVisibleTextEditors(update),
    evidenceChanged.event(update),
    workspace.onDidChangeWorkspaceFolders(search),
    watch(SKILL_FILES, () => note('skills'), { ignoreEdits: true }),
    watch(STORED_FILES, () => note('results'), { ignoreEdits: true }),
  ];
}
