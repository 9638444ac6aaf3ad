import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { withoutIcons } from './escaping';
import { answered } from './input';
import { t } from './locale';

export interface SkillLocation {
  /** The path of SKILL.md. */
  file: string;
  folder: string;
  /** The folder's name. */
  name: string;
}

/** By name alone: the language is `skill` in recent editors and `markdown` in others. */
export const SKILL_FILES = '**/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]';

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
export function skillAround(path: string): SkillLocation | undefined {
  const name = namesIn(path).find((each) => each.toLowerCase() === 'skill.md');
  if (name) return skillAt(join(path, name));
  return dirname(path) === path ? undefined : skillAround(dirname(path));
}

export async function workspaceSkills(): Promise<SkillLocation[]> {
  const files = await workspace.findFiles(SKILL_FILES, '**/{node_modules,.git,.skillgauge}/**');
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
  const title = t('Which skill?', '哪个技能？');
  return answered(await window.showQuickPick(items, { title, matchOnDescription: true })).skill;
}

export function skillOf(uri: Uri | undefined): SkillLocation | undefined {
  return uri?.scheme === 'file' ? skillAround(uri.fsPath) : undefined;
}

/** The skill of the active editor, else of another that is in view. */
export function skillInView(): SkillLocation | undefined {
  const editors = [window.activeTextEditor, ...window.visibleTextEditors];
  return editors.map((editor) => skillOf(editor?.document.uri)).find(Boolean);
}

/** The skill that a command is meant for: that of its argument, else of an editor in view, else the user picks. */
export async function currentSkill(argument?: unknown): Promise<SkillLocation> {
  const active = window.activeTextEditor?.document;
  // Else the command would go to some other skill.
  if (!argument && active?.isUntitled && active.languageId === 'skill')
    throw new Error(
      t('Save this as SKILL.md in a folder of its own first.', '请先把它保存为单独文件夹中的 SKILL.md。'),
    );
  const given = typeof argument === 'string' ? Uri.file(argument) : argument;
  return (given instanceof Uri ? skillOf(given) : skillInView()) ?? pickSkill();
}
