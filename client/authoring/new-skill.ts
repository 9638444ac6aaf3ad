import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ExtensionContext, type QuickPickItem, Uri, window, workspace } from 'vscode';
import type { Language } from '../../rubric/language';
import { read } from '../app/requests';
import { workspaceSkills } from '../current-skill';
import { workspaceRoots } from '../folders';
import { answered, askForFolder, askText } from '../input';
import { t } from '../locale';

const MAX_NAME_LENGTH = 64;
const title = (): string => t('New Skill', '新建技能');

function browse(): Promise<string> {
  return askForFolder({ title: title(), openLabel: t('Create the Skill Here', '在此创建技能') });
}

/** Folders that already hold skills come first, then those where hosts look. */
async function pickParent(): Promise<string> {
  const roots = workspaceRoots();
  if (roots.length === 0) return browse();
  const usual = Object.entries({
    '.agents/skills': 'Codex, Copilot, Cursor, Gemini CLI, OpenCode',
    '.claude/skills': 'Claude Code, Copilot, Cursor, OpenCode',
    '.github/skills': 'Copilot',
  });
  const inUse = (await workspaceSkills()).filter(({ folder }) => !roots.includes(folder));
  const places = new Map<string, string>([
    ...inUse.map(({ folder }) => [dirname(folder), t('beside your other skills', '与现有技能放在一起')] as const),
    ...roots.flatMap((root) => usual.map(([folder, hosts]) => [join(root, folder), hosts] as const)),
  ]);
  const rows: (QuickPickItem & { folder?: string })[] = [...places].map(([folder, description]) => ({
    label: roots.length === 1 && roots[0] === folder ? '.' : workspace.asRelativePath(folder),
    description,
    folder,
  }));
  const picked = await window.showQuickPick([...rows, { label: t('Another folder…', '其他文件夹…') }], {
    title: title(),
    placeHolder: t('Where should the skill go?', '把技能放在哪里？'),
  });
  return answered(picked).folder ?? browse();
}

function nameFault(name: string, parent: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH || !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)) {
    return t(
      `Use lower-case letters, digits and single hyphens between them: ${MAX_NAME_LENGTH} characters at most.`,
      `请使用小写字母、数字和它们之间的单个连字符，最多 ${MAX_NAME_LENGTH} 个字符。`,
    );
  }
  return existsSync(join(parent, name)) ? t(`${name} exists already.`, `${name} 已存在。`) : undefined;
}

async function pickLanguage(): Promise<Language> {
  const rows: { label: string; code: Language }[] = [
    { label: 'English', code: 'en' },
    { label: '简体中文', code: 'zh' },
  ];
  const picked = await window.showQuickPick(t('en', 'zh') === 'zh' ? rows.toReversed() : rows, {
    title: title(),
    placeHolder: t('Which language will you write it in?', '用哪种语言编写？'),
  });
  return answered(picked).code;
}

/** `folder` is the one that was clicked in the Explorer. */
export async function newSkill(context: ExtensionContext, folder: unknown): Promise<void> {
  const parent = folder instanceof Uri ? folder.fsPath : await pickParent();
  const name = await askText({
    title: title(),
    prompt: t("The skill's name, which is also its folder's", '技能的名称，也是其文件夹的名称'),
    placeHolder: 'summarize-invoices',
    fault: (typed) => nameFault(typed, parent),
  });
  const { path } = await read(context, 'newSkill', { name, parent, language: await pickLanguage() });
  await window.showTextDocument(Uri.file(path));
}
