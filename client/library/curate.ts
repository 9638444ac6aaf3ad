import { type ExtensionContext, window, workspace } from 'vscode';
import type { CurateOutput } from '../../cli/library/curate';
import type { LibraryOutput } from '../../cli/library/library';
import { runCliJson } from '../cli-task';
import { plainText, withoutIcons } from '../escaping';
import { answered } from '../input';
import { t } from '../locale';
import { overLibrary } from './scope';

export async function curateLibrary(context: ExtensionContext): Promise<void> {
  const { proposals } = await runCliJson<CurateOutput>(context, {
    ...overLibrary('curate'),
    title: t('Curating', '正在整理技能库'),
  });
  const archived = proposals.filter(({ archive }) => archive).length;
  void window.showInformationMessage(
    proposals.length === 0
      ? t('The evidence speaks against no skill.', '没有证据表明需要停用任何技能。')
      : t(
          `Archived ${archived} of ${proposals.length} proposed. The Skills view can restore them.`,
          `建议停用 ${proposals.length} 个，已归档 ${archived} 个。可在“技能”视图中恢复。`,
        ),
  );
}

async function pickArchived(context: ExtensionContext): Promise<string> {
  const { archived } = await runCliJson<LibraryOutput>(context, overLibrary('library', '--no-score'));
  if (archived.length === 0) throw new Error(t('The archive is empty.', '归档是空的。'));
  const items = archived.map(({ name, from, reason, archive }) => ({
    label: withoutIcons(name),
    description: workspace.asRelativePath(from),
    detail: reason && withoutIcons(reason),
    archive,
  }));
  return answered(await window.showQuickPick(items, { title: t('Restore which skill?', '恢复哪个技能？') })).archive;
}

export async function restoreArchived(context: ExtensionContext, archive?: string): Promise<void> {
  const call = overLibrary('curate', '--restore', archive ?? (await pickArchived(context)));
  const where = workspace.asRelativePath((await runCliJson<CurateOutput>(context, call)).restored?.from ?? '');
  void window.showInformationMessage(plainText(t(`Restored: ${where}.`, `已恢复：${where}。`)));
}
