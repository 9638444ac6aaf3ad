import { type ExtensionContext, Uri, ViewColumn, window } from 'vscode';
import type { ListedEntry } from '../../library/ledger/overview';
import { run } from '../app/requests';
import { tell } from '../command';
import { chosenRoot } from '../folders';
import { askForFile } from '../input';
import { t } from '../locale';
import { runnerOptions } from '../runners/choice';
import { requireTrust } from '../trust';

/** With an entry, the ledger vouches for the task's success; without one, the user is asked. */
export async function distillSkill(context: ExtensionContext, given?: Uri, entry?: ListedEntry): Promise<void> {
  requireTrust();
  const folder = entry?.root ?? (await chosenRoot());
  const title = t(
    'The transcript: a session file of Claude Code, Codex or Gemini CLI, or text',
    '会话记录：Claude Code、Codex 或 Gemini CLI 的会话文件，或文本',
  );
  const transcript = given?.fsPath ?? (await askForFile({ title }));
  const request = {
    ...(await runnerOptions(context, folder, { optional: true })),
    folder,
    transcript,
    entry: entry?.id,
  };
  const draft = await run(context, 'distillSkill', request, { title: t('Distilling a skill', '正在提炼技能') });
  if (!draft) return;
  await window.showTextDocument(Uri.file(draft.file), { preview: false });
  await window.showTextDocument(Uri.file(draft.cases), { viewColumn: ViewColumn.Beside, preserveFocus: true });
  const first = draft.outline
    ? t('No model wrote it: fill in its blanks', '没有模型参与：请填好空白处')
    : t('Correct it and its case', '请修正它和它的用例');
  tell(
    t(
      `The draft waits outside the library. ${first}, evaluate it, then admit it.`,
      `草稿暂存于技能库之外。${first}，评估后再准入。`,
    ),
  );
}
