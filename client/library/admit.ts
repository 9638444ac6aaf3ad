import {
  CancellationError,
  commands,
  type ExtensionContext,
  type QuickPickItem,
  QuickPickItemKind,
  window,
  workspace,
} from 'vscode';
import type { AdmitResult } from '../../app/library/admit';
import { read, run } from '../app/requests';
import { tell } from '../command';
import type { SkillLocation } from '../current-skill';
import { rootOf, workspaceRoots } from '../folders';
import { answered, askForFolder, askText } from '../input';
import { t } from '../locale';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';

async function pickFolder(context: ExtensionContext, skill: SkillLocation): Promise<string> {
  const project = rootOf(skill.file) ?? workspaceRoots()[0] ?? skill.folder;
  const folders = await read(context, 'listAdmissionFolders', { folder: project });
  const itemsOf = (personal: boolean): (QuickPickItem & { folder?: string })[] =>
    folders
      .filter((each) => each.personal === personal)
      .map(({ folder, hosts }) => ({
        label: workspace.asRelativePath(folder),
        description: hosts.join(', ') || t("This project's library", '本项目的技能库'),
        folder,
      }));
  const items: ReturnType<typeof itemsOf> = [
    ...(workspaceRoots().length > 0 ? itemsOf(false) : []),
    { label: t('For all your projects', '用于你的所有项目'), kind: QuickPickItemKind.Separator },
    ...itemsOf(true),
    { label: t('Another folder…', '其他文件夹…') },
  ];
  const title = t(`Admit ${skill.name} to…`, `将 ${skill.name} 准入到…`);
  const { folder } = answered(await window.showQuickPick(items, { title, matchOnDescription: true }));
  return folder ?? askForFolder({ title });
}

async function askForOverride({ name, file }: SkillLocation, { gate }: AdmitResult): Promise<string> {
  const detail = gate.map(({ met, message }) => `${met ? '✓' : '✗'} ${message}`).join('\n');
  const title = t(`${name} does not pass the gate.`, `${name} 未通过准入检查。`);
  const [evaluate, override] = [t('Evaluate', '评估'), t('Override…', '破例准入…')];
  const lacksOnlyEvidence = gate.every(({ id, met }) => met || id !== 'lint');
  const choices = lacksOnlyEvidence ? [evaluate, override] : [override];
  if (answered(await window.showWarningMessage(title, { modal: true, detail }, ...choices)) === evaluate) {
    await commands.executeCommand('skillgauge.evaluate', file);
    throw new CancellationError();
  }
  return askText({
    title,
    prompt: t('Why admit it anyway? The ledger keeps the reason.', '为什么仍要准入？账本会记录理由。'),
  });
}

export async function admitSkill(context: ExtensionContext, skill: SkillLocation): Promise<void> {
  requireTrust();
  await saveEdits(skill.folder);
  const request = { skill: skill.file, to: await pickFolder(context, skill) };
  const first = await run(context, 'admitSkill', request);
  const { destination, overridden, warnings } = first.admitted
    ? first
    : await run(context, 'admitSkill', { ...request, override: await askForOverride(skill, first) });
  const where = workspace.asRelativePath(destination);
  const told = overridden
    ? t(`Admitted by override: ${where}.`, `已破例准入：${where}。`)
    : t(`Admitted: ${where}.`, `已准入：${where}。`);
  tell([told, ...warnings].join(' '));
}
