import { type ExtensionContext, Uri, ViewColumn, window } from 'vscode';
import type { DistillOutput } from '../../cli/library/distill';
import type { ListedEntry } from '../../library/ledger/overview';
import { runCliJson } from '../cli-task';
import { chosenRoot } from '../folders';
import { askForFile } from '../input';
import { t } from '../locale';
import { runnerArgs } from '../runners/choice';
import { requireTrust } from '../trust';

function pickTranscript(): Promise<string> {
  const title = t(
    'The transcript: a session file of Claude Code, Codex or Gemini CLI, or text',
    '会话记录：Claude Code、Codex 或 Gemini CLI 的会话文件，或文本',
  );
  return askForFile({ title });
}

/** With an entry, the ledger vouches for the task's success; without one, the user is asked. */
export async function distillSkill(context: ExtensionContext, given?: Uri, entry?: ListedEntry): Promise<void> {
  requireTrust();
  const cwd = entry?.root ?? (await chosenRoot());
  const transcript = given?.fsPath ?? (await pickTranscript());
  const runner = await runnerArgs(context, cwd, { optional: true });
  const args = ['distill', transcript, ...(entry ? ['--entry', entry.id] : []), ...runner];
  const { file, cases, outline } = await runCliJson<DistillOutput>(context, {
    args,
    cwd,
    title: t('Distilling a skill', '正在提炼技能'),
  });
  await window.showTextDocument(Uri.file(file), { preview: false });
  await window.showTextDocument(Uri.file(cases), { viewColumn: ViewColumn.Beside, preserveFocus: true });
  const first = outline
    ? t('No model wrote it: fill in its blanks', '没有模型参与：请填好空白处')
    : t('Correct it and its case', '请修正它和它的用例');
  void window.showInformationMessage(
    t(
      `The draft waits outside the library. ${first}, evaluate it, then admit it.`,
      `草稿暂存于技能库之外。${first}，评估后再准入。`,
    ),
  );
}
