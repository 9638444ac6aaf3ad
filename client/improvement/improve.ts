import { join } from 'node:path';
import { CancellationError, type ExtensionContext, Uri, window, workspace } from 'vscode';
import type { LibraryCard } from '../../cli/improvement/improve';
import type { Card } from '../../improvement/reports/card';
import { runCliJson } from '../cli-task';
import { requireTrust } from '../command';
import { type SkillLocation, saveSkill, skillAt } from '../current-skill';
import { t } from '../locale';
import { plainText } from '../notification';
import { runnerArgs } from '../runner-choice';
import { showCards } from './card';

async function runImprove<Result>(
  context: ExtensionContext,
  place: SkillLocation,
  title: string,
  flags: string[],
): Promise<Result> {
  const { folder } = place;
  requireTrust();
  await saveSkill(place);
  const args = ['improve', folder, ...flags, ...(await runnerArgs(context, folder))];
  return runCliJson<Result>(context, { args, cwd: folder, title });
}

const improving = (name: string): string => t(`Improving ${name}`, `正在改进 ${name}`);

export async function improveSkill(
  context: ExtensionContext,
  skill: SkillLocation,
  flags: string[] = [],
): Promise<void> {
  const card = await runImprove<Card>(context, skill, improving(skill.name), flags);
  await showCards(context, skill, [card]);
}

/** "Is My Edit Better?": the working text against HEAD. */
export async function checkEdit(context: ExtensionContext, skill: SkillLocation): Promise<void> {
  const title = t(`Testing your edit of ${skill.name}`, `正在测试你对 ${skill.name} 的修改`);
  const card = await runImprove<Card>(context, skill, title, ['--candidate', skill.file]);
  if (card.rounds[0]?.objection?.code !== 'unchanged') return showCards(context, skill, [card]);
  void window.showInformationMessage(
    t(
      'SKILL.md is as it was last committed, so there is no edit to test.',
      'SKILL.md 与上次提交相同，没有可测试的修改。',
    ),
  );
}

async function libraryFolder(argument: unknown): Promise<string> {
  if (argument instanceof Uri) return argument.fsPath;
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error(t('Open a folder of skills first.', '请先打开一个包含技能的文件夹。'));
  const picked = folders.length === 1 ? folders[0] : await window.showWorkspaceFolderPick();
  if (!picked) throw new CancellationError();
  return picked.uri.fsPath;
}

export async function improveLibrary(context: ExtensionContext, argument: unknown): Promise<void> {
  const folder = await libraryFolder(argument);
  const library = skillAt(join(folder, 'SKILL.md'));
  const result = await runImprove<Card | LibraryCard>(context, library, improving(library.name), []);
  const { skills, skipped } = 'skills' in result ? result : { skills: [result], skipped: [] };
  if (skipped.length > 0) {
    const reasons = skipped.map(({ name, reason }) => `${name}: ${reason}`).join(' ');
    void window.showWarningMessage(
      plainText(t(`Skipped ${skipped.length}. ${reasons}`, `已跳过 ${skipped.length} 个。${reasons}`)),
    );
  }
  if (skills.length > 0) await showCards(context, library, skills);
}
