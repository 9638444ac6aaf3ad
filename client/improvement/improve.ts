import { basename } from 'node:path';
import { type ExtensionContext, Uri, window } from 'vscode';
import type { LibraryCard } from '../../cli/improvement/improve';
import type { Card } from '../../reports/improvement/card';
import { runCliJson } from '../cli-task';
import type { SkillLocation } from '../current-skill';
import { plainText } from '../escaping';
import { chosenRoot } from '../folders';
import { t } from '../locale';
import { runnerArgs } from '../runners/choice';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';
import { improving, type NamedFolder, showCards } from './card';

async function runImprove<Result>(
  context: ExtensionContext,
  { folder }: NamedFolder,
  title: string,
  flags: string[],
): Promise<Result> {
  requireTrust();
  await saveEdits(folder);
  const args = ['improve', folder, ...flags, ...(await runnerArgs(context, folder))];
  return runCliJson<Result>(context, { args, cwd: folder, title });
}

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

export async function improveLibrary(context: ExtensionContext, argument: unknown): Promise<void> {
  const folder = argument instanceof Uri ? argument.fsPath : await chosenRoot();
  const library = { folder, name: basename(folder) };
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
