import { type ExtensionContext, type QuickPickItem, QuickPickItemKind, window, workspace } from 'vscode';
import type { AdmitOutput } from '../../cli/library/admit';
import type { AdmissionFolder } from '../../library/host-folders';
import { runCliJson } from '../cli-task';
import type { SkillLocation } from '../current-skill';
import { plainText } from '../escaping';
import { rootOf, workspaceRoots } from '../folders';
import { answered, askForFolder, askText } from '../input';
import { t } from '../locale';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';

interface ShelfItem extends QuickPickItem {
  folder?: string;
}

async function pickShelf(context: ExtensionContext, { name }: SkillLocation, cwd: string): Promise<string> {
  const { shelves } = await runCliJson<{ shelves: AdmissionFolder[] }>(context, { args: ['admit', '--list'], cwd });
  const itemsOf = (personal: boolean): ShelfItem[] =>
    shelves
      .filter((shelf) => shelf.personal === personal)
      .map(({ folder, hosts }) => ({
        label: workspace.asRelativePath(folder),
        description: hosts.join(', ') || t("This project's library", '本项目的技能库'),
        folder,
      }));
  const items: ShelfItem[] = [
    ...(workspaceRoots().length > 0 ? itemsOf(false) : []),
    { label: t('For all your projects', '用于你的所有项目'), kind: QuickPickItemKind.Separator },
    ...itemsOf(true),
    { label: t('Another folder…', '其他文件夹…') },
  ];
  const title = t(`Admit ${name} to…`, `将 ${name} 准入到…`);
  const { folder } = answered(await window.showQuickPick(items, { title, matchOnDescription: true }));
  return folder ?? askForFolder({ title });
}

async function overrideFlags({ name }: SkillLocation, { gate }: AdmitOutput): Promise<string[]> {
  if (gate.every(({ met }) => met)) return [];
  const detail = gate.map(({ met, message }) => `${met ? '✓' : '✗'} ${message}`).join('\n');
  const message = t(`${name} does not pass the gate.`, `${name} 未通过准入检查。`);
  answered(await window.showWarningMessage(message, { modal: true, detail }, t('Override…', '破例准入…')));
  const prompt = t('Why admit it anyway? The ledger keeps the reason.', '为什么仍要准入？账本会记录理由。');
  return [`--override=${await askText({ title: message, prompt })}`];
}

async function replaceFlags({ occupant, destination }: AdmitOutput): Promise<string[]> {
  if (occupant !== 'other') return [];
  const message = t(`${destination} holds something else.`, `${destination} 已有其他内容。`);
  answered(await window.showWarningMessage(message, { modal: true }, t('Archive It and Admit', '归档它并准入')));
  return ['--replace'];
}

export async function admitSkill(context: ExtensionContext, skill: SkillLocation): Promise<void> {
  requireTrust();
  await saveEdits(skill.folder);
  const cwd = rootOf(skill.file) ?? workspaceRoots()[0] ?? skill.folder;
  const args = ['admit', skill.file, '--to', await pickShelf(context, skill, cwd)];
  const plan = await runCliJson<AdmitOutput>(context, { args: [...args, '--plan'], cwd });
  args.push(...(await overrideFlags(skill, plan)), ...(await replaceFlags(plan)));
  const { admitted, destination, overridden, warnings } = await runCliJson<AdmitOutput>(context, { args, cwd });
  if (!admitted)
    throw new Error(
      t(
        `${skill.name} changed meanwhile, and no longer passes the gate.`,
        `${skill.name} 在此期间有改动，已不能通过准入检查。`,
      ),
    );
  const where = workspace.asRelativePath(destination);
  const told = overridden
    ? t(`Admitted by override: ${where}.`, `已破例准入：${where}。`)
    : t(`Admitted: ${where}.`, `已准入：${where}。`);
  void window.showInformationMessage(plainText([told, ...warnings].join(' ')));
}
