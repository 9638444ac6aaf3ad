import { readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { CancellationError, Uri, window, workspace } from 'vscode';
import { t } from './locale';
import { withoutIcons } from './notification';

export interface SkillLocation {
  /** The path of SKILL.md. */
  file: string;
  folder: string;
  /** The folder's name. */
  name: string;
}

export function isSkillFile(uri: Uri): boolean {
  return uri.scheme === 'file' && basename(uri.fsPath).toLowerCase() === 'skill.md';
}

export function skillAt(file: string): SkillLocation {
  return { file, folder: dirname(file), name: basename(dirname(file)) };
}

function namesIn(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}

/** The skill that a file or folder is part of. */
function skillAround(path: string): SkillLocation | undefined {
  const name = namesIn(path).find((each) => each.toLowerCase() === 'skill.md');
  if (name) return skillAt(join(path, name));
  return dirname(path) === path ? undefined : skillAround(dirname(path));
}

export async function workspaceSkills(): Promise<SkillLocation[]> {
  const files = await workspace.findFiles('**/SKILL.md', '**/{node_modules,.git,.skillgauge}/**');
  return files.map(({ fsPath }) => skillAt(fsPath)).sort((a, b) => a.file.localeCompare(b.file));
}

async function pickSkill(): Promise<SkillLocation> {
  const skills = await workspaceSkills();
  const [first] = skills;
  if (!first) throw new Error(t('Open a SKILL.md first.', '请先打开一个 SKILL.md。'));
  if (skills.length === 1) return first;
  const items = skills.map((skill) => ({
    label: withoutIcons(skill.name),
    description: workspace.asRelativePath(skill.folder),
    skill,
  }));
  const picked = await window.showQuickPick(items, {
    title: t('Which skill?', '哪个技能？'),
    matchOnDescription: true,
  });
  if (!picked) throw new CancellationError();
  return picked.skill;
}

/** The skill that a command is meant for: that of its argument, else of an editor in view, else the user picks. */
export async function currentSkill(argument?: unknown): Promise<SkillLocation> {
  const given = typeof argument === 'string' ? Uri.file(argument) : argument;
  const inView = [window.activeTextEditor, ...window.visibleTextEditors].map((editor) => editor?.document.uri);
  for (const uri of given instanceof Uri ? [given] : inView) {
    const skill = uri?.scheme === 'file' ? skillAround(uri.fsPath) : undefined;
    if (skill) return skill;
  }
  return pickSkill();
}

/** A folder in the project that the author is working on, for a command that needs no one skill. */
export async function workingFolder(): Promise<string> {
  const open = window.activeTextEditor?.document.uri;
  const folders = workspace.workspaceFolders ?? [];
  if (open?.scheme === 'file' && (folders.length === 0 || workspace.getWorkspaceFolder(open)))
    return dirname(open.fsPath);
  if (folders.length === 0) throw new Error(t('Open the folder of a project first.', '请先打开项目文件夹。'));
  const folder = folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick();
  if (!folder) throw new CancellationError();
  return folder.uri.fsPath;
}

/** The command line reads the disk, so what the author sees must be there first. */
export async function saveSkill({ folder }: SkillLocation): Promise<void> {
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => {
    const route = relative(folder, uri.fsPath);
    return isDirty && uri.scheme === 'file' && !isAbsolute(route) && route.split(sep)[0] !== '..';
  });
  for (const document of unsaved) {
    if (await document.save()) continue;
    const name = basename(document.fileName);
    throw new Error(t(`${name} could not be saved, so nothing was run.`, `无法保存 ${name}，因此没有运行。`));
  }
}
