import { type ExtensionContext, window } from 'vscode';
import type { LibraryOutput } from '../../cli/library/library';
import type { ListedEntry } from '../../library/ledger/overview';
import { runCli, runCliJson } from '../cli-task';
import { plainText, withoutIcons } from '../escaping';
import { chosenRoot, workspaceRoots } from '../folders';
import { answered, askForFile, askText } from '../input';
import { lessonItem, listLessons } from '../lessons/choosing';
import { t } from '../locale';
import { runnerArgs } from '../runners/choice';
import { requireTrust } from '../trust';
import { readOverview } from './ledger-view';
import { overLibrary } from './scope';

async function relianceFlags(context: ExtensionContext, cwd: string, title: string): Promise<string[]> {
  const { skills } = await runCliJson<LibraryOutput>(context, overLibrary('library', '--no-score'));
  const lessons = await listLessons(context, cwd);
  const items = [
    ...skills.map(({ name, path, file }) => ({
      label: withoutIcons(name),
      description: path,
      flag: `--skill=${file}`,
    })),
    ...lessons.map((lesson) => ({ ...lessonItem(lesson), flag: `--lesson=${lesson.path}` })),
  ];
  if (items.length === 0) return [];
  const placeHolder = t(
    'Which skills and lessons does it rely on? They get the credit.',
    '这项工作依赖哪些技能和经验？功劳将记在它们名下。',
  );
  return answered(await window.showQuickPick(items, { title, placeHolder, canPickMany: true })).map(({ flag }) => flag);
}

export async function recordPrediction(context: ExtensionContext): Promise<void> {
  requireTrust();
  const cwd = await chosenRoot();
  const title = t('Record a Prediction', '记录预测');
  const goal = await askText({ title, prompt: t('What is the goal?', '目标是什么？') });
  const action = await askText({ title, prompt: t('What will be done?', '打算怎么做？') });
  const success = await askText({ title, prompt: t('What will count as success?', '怎样算成功？') });
  const check = await askText({
    title,
    prompt: t('Which command will tell? Leave it empty for none.', '用哪条命令来判定？没有则留空。'),
    optional: true,
  });
  const reliance = await relianceFlags(context, cwd, title);
  const flags = Object.entries({ goal, action, success, check }).flatMap(([flag, text]) =>
    text ? `--${flag}=${text}` : [],
  );
  await runCli(context, { args: ['ledger', 'commit', ...flags, ...reliance], cwd });
}

async function pickOpenEntry(context: ExtensionContext): Promise<ListedEntry> {
  const open = (await readOverview(context)).entries.filter(({ source }) => !source).reverse();
  if (open.length === 0) throw new Error(t('Nothing is waiting to be settled.', '没有待结算的条目。'));
  const items = open.map((entry) => ({
    label: withoutIcons(entry.goal),
    description: entry.id,
    detail: withoutIcons(entry.success),
    entry,
  }));
  return answered(await window.showQuickPick(items, { title: t('Which entry?', '哪个条目？') })).entry;
}

async function sourceFlags(context: ExtensionContext, { root, check, kind }: ListedEntry): Promise<string[]> {
  if (kind !== 'work') return ['--confirm'];
  const title = t('What settles it?', '用什么来结算？');
  const byCheck = async (): Promise<string[]> => [
    check
      ? '--check'
      : `--check=${await askText({ title, prompt: t('The command. Exit code 0 verifies it.', '命令。退出码为 0 即为已验证。') })}`,
  ];
  const byJudge = async (): Promise<string[]> => {
    const file = await askForFile({ title: t('The evidence', '证据文件') });
    return ['--evidence', file, ...(await runnerArgs(context, root))];
  };
  const items = [
    { label: t('Run a check', '运行检查'), description: check && withoutIcons(check), flags: byCheck },
    { label: t('Confirm it myself', '由我确认'), flags: async () => ['--confirm'] },
    { label: t('Have a judge read a file', '让评审阅读一个文件'), flags: byJudge },
  ];
  return answered(await window.showQuickPick(items, { title })).flags();
}

export async function settleEntry(context: ExtensionContext, given?: ListedEntry): Promise<void> {
  requireTrust();
  const entry = given ?? (await pickOpenEntry(context));
  const args = ['ledger', 'settle', entry.id, ...(await sourceFlags(context, entry))];
  const { stdout } = await runCli(context, { args, cwd: entry.root, title: t('Settling', '正在结算') });
  if (stdout) void window.showInformationMessage(plainText(stdout.trim().replace(entry.id, () => `${entry.goal}:`)));
}

export async function shareLedger(context: ExtensionContext): Promise<void> {
  await runCli(context, {
    args: ['ledger', 'share', ...workspaceRoots()],
    cwd: workspaceRoots()[0] ?? (await chosenRoot()),
  });
}
