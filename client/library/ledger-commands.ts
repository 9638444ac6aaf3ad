import { CancellationError, type ExtensionContext, window } from 'vscode';
import type { PredictionRequest } from '../../app/ledger/commit';
import type { SettleRequest } from '../../app/ledger/settle';
import type { ListedEntry } from '../../library/ledger/overview';
import { plural } from '../../rubric/plural';
import { read, run } from '../app/requests';
import { messageOf, tell } from '../command';
import { plainText, withoutIcons } from '../escaping';
import { chosenRoot, workspaceRoots } from '../folders';
import { answered, askForFile, askText } from '../input';
import { lessonItems } from '../lessons/choosing';
import { t } from '../locale';
import { runnerOptions } from '../runners/choice';
import { requireTrust } from '../trust';
import { wholeLibrary } from './scope';

async function pickReliedOn(
  context: ExtensionContext,
  folder: string,
  title: string,
): Promise<Pick<PredictionRequest, 'skill' | 'lesson'>> {
  const { skills } = await read(context, 'listLibrary', wholeLibrary());
  const items = [
    ...skills.map(({ name, path, file }) => ({ label: withoutIcons(name), description: path, file })),
    ...(await lessonItems(context, { folder })),
  ];
  const placeHolder = t(
    'Which skills and lessons does it rely on? They get the credit.',
    '这项工作依赖哪些技能和经验？功劳将记在它们名下。',
  );
  const picked =
    items.length > 0 ? answered(await window.showQuickPick(items, { title, placeHolder, canPickMany: true })) : [];
  return {
    skill: picked.flatMap((item) => ('file' in item ? item.file : [])),
    lesson: picked.flatMap((item) => ('uri' in item ? item.uri.fsPath : [])),
  };
}

/** What has been typed and not recorded. The form opens with it again, after an error or an Escape. */
let typed: Partial<Record<'goal' | 'action' | 'success' | 'check', string>> = {};

export async function recordPrediction(context: ExtensionContext, root?: string): Promise<void> {
  requireTrust();
  const folder = root ?? (await chosenRoot());
  const title = t('Record a Prediction', '记录预测');
  const ask = async (field: keyof typeof typed, prompt: string): Promise<string> => {
    typed[field] = await askText({ title, prompt, value: typed[field], optional: field === 'check' });
    return typed[field];
  };
  const goal = await ask('goal', t('What is the goal?', '目标是什么？'));
  const action = await ask('action', t('What will be done?', '打算怎么做？'));
  const success = await ask('success', t('What will count as success?', '怎样算成功？'));
  const check = await ask(
    'check',
    t('Which command will tell? Leave it empty for none.', '用哪条命令来判定？没有则留空。'),
  );
  const reliedOn = await pickReliedOn(context, folder, title);
  try {
    await run(context, 'recordPrediction', { folder, goal, action, success, check: check || undefined, ...reliedOn });
  } catch (error) {
    if (error instanceof CancellationError) throw error;
    answered(await window.showErrorMessage(plainText(messageOf(error)), t('Edit the Prediction', '修改预测')));
    return recordPrediction(context, folder);
  }
  typed = {};
  tell(
    t('Recorded. Settle it from the Ledger view when the work is done.', '已记录。工作完成后，请在“账本”视图中结算。'),
  );
}

export async function shareLedger(context: ExtensionContext): Promise<void> {
  const count = await run(context, 'shareLedger', { folders: workspaceRoots() });
  if (count === 0) return tell(t('Every ledger event is shared already.', '所有账本事件都已共享。'));
  tell(
    t(
      `Added ${plural(count, 'event')} to .skillgauge/ledger.jsonl. Commit that file to share it.`,
      `已将 ${count} 条事件加入 .skillgauge/ledger.jsonl。提交该文件即可共享。`,
    ),
  );
}

async function pickOpenEntry(context: ExtensionContext): Promise<ListedEntry> {
  const { entries } = await read(context, 'listLedger', { folders: workspaceRoots() });
  const items = entries
    .filter(({ source }) => !source)
    .map((entry) => ({
      label: withoutIcons(entry.goal),
      description: entry.id,
      detail: withoutIcons(entry.success),
      entry,
    }));
  if (items.length === 0) throw new Error(t('Nothing is waiting to be settled.', '没有待结算的条目。'));
  return answered(await window.showQuickPick(items.reverse(), { title: t('Which entry?', '哪个条目？') })).entry;
}

async function pickSource(context: ExtensionContext, { root, check }: ListedEntry): Promise<Partial<SettleRequest>> {
  const title = t('What settles it?', '用什么来结算？');
  const items = [
    { id: 'check', label: t('Run a check', '运行检查'), description: check && withoutIcons(check) },
    { id: 'person', label: t('Confirm it myself', '由我确认') },
    { id: 'judge', label: t('Have a judge read a file', '让评审阅读一个文件') },
  ];
  const { id } = answered(await window.showQuickPick(items, { title }));
  if (id === 'person') return {};
  const prompt = t('The command. Exit code 0 verifies it.', '命令。退出码为 0 即为已验证。');
  if (id === 'check') return { check: check ? true : await askText({ title, prompt }) };
  const evidence = await askForFile({ title: t('The evidence', '证据文件') });
  return { evidence, ...(await runnerOptions(context, root)) };
}

export async function settleEntry(context: ExtensionContext, given?: ListedEntry): Promise<void> {
  requireTrust();
  const entry = given ?? (await pickOpenEntry(context));
  const request = {
    ...(entry.kind === 'work' && (await pickSource(context, entry))),
    folder: entry.root,
    id: entry.id,
  };
  const settled = await run(context, 'settleEntry', request, { title: t('Settling', '正在结算') });
  if (settled) tell(`${entry.goal}: ${settled.state}`);
}
