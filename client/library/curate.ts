import { type ExtensionContext, window, workspace } from 'vscode';
import { read, run } from '../app/requests';
import { tell } from '../command';
import { skillOf } from '../current-skill';
import { withoutIcons } from '../escaping';
import { answered } from '../input';
import { t } from '../locale';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';
import { wholeLibrary } from './scope';

export async function curateLibrary(context: ExtensionContext): Promise<void> {
  requireTrust();
  // A skill that is archived with unsaved edits would leave them behind, in an editor whose file has gone.
  for (const { uri, isDirty } of workspace.textDocuments) if (isDirty && skillOf(uri)) await saveEdits(uri.fsPath);
  const proposals = await run(context, 'curateLibrary', wholeLibrary(), { title: t('Curating', '正在整理技能库') });
  if (proposals.length === 0) return tell(t('The evidence speaks against no skill.', '没有证据表明需要停用任何技能。'));
  const archived = proposals.filter(({ archive }) => archive).length;
  tell(
    t(
      `Archived ${archived} of ${proposals.length} proposed. The Skills view can restore them.`,
      `建议停用 ${proposals.length} 个，已归档 ${archived} 个。可在“技能”视图中恢复。`,
    ),
  );
}

async function pickArchived(context: ExtensionContext): Promise<string> {
  const { archived } = await read(context, 'listLibrary', wholeLibrary());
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
  const name = archive ?? (await pickArchived(context));
  const where = workspace.asRelativePath((await run(context, 'restoreArchived', { ...wholeLibrary(), name })).from);
  tell(t(`Restored: ${where}.`, `已恢复：${where}。`));
}
