import { homedir } from 'node:os';
import { type ExtensionContext, Uri, window } from 'vscode';
import type { ProfileState } from '../../cli/lessons/profile';
import { runCli, runCliJson } from '../cli-task';
import { withoutIcons } from '../escaping';
import { workingFolder } from '../folders';
import { t } from '../locale';
import { runnerArgs } from '../runners/choice';

function profileCommand(context: ExtensionContext, ...args: string[]): Promise<ProfileState> {
  return runCliJson(context, { args: ['profile', ...args], cwd: homedir(), runsNothing: true });
}

async function editProfile(context: ExtensionContext): Promise<void> {
  const { stdout } = await runCli(context, { args: ['profile', 'path'], cwd: homedir(), runsNothing: true });
  await window.showTextDocument(Uri.file(stdout.trim()));
}

async function learnWithModel(context: ExtensionContext): Promise<void> {
  const cwd = await workingFolder();
  const args = ['profile', 'learn', '--ask-model', ...(await runnerArgs(context, cwd))];
  await runCliJson(context, { args, cwd, title: t('Reading your conversations', '正在阅读你的对话') });
  await reviewInsights(context);
}

async function reviewInsights(context: ExtensionContext): Promise<void> {
  await profileCommand(context, 'review');
  await showProfile(context);
}

async function traceLine(
  context: ExtensionContext,
  { number, text, source }: ProfileState['lines'][number],
): Promise<void> {
  const remove = t('Remove This Line', '删除这一行');
  if (await window.showInformationMessage(text, { modal: true, detail: source }, remove)) {
    await profileCommand(context, 'remove', String(number));
  }
}

/** Each line leads to where it came from; below them is what can be done next. */
export async function showProfile(context: ExtensionContext): Promise<void> {
  const { lines, proposed, queued, characters, limit } = await profileCommand(context, 'show');
  const items = [
    ...lines.map((line) => ({
      label: withoutIcons(line.text.replace(/^- /, '')),
      run: () => traceLine(context, line),
    })),
    {
      label: `$(checklist) ${t('Review insights', '审阅洞察')}`,
      description: t(
        `${proposed.length} waiting, ${queued} conversations unread`,
        `${proposed.length} 条待定，${queued} 次对话未读`,
      ),
      run: () => reviewInsights(context),
    },
    {
      label: `$(sparkle) ${t('Have a model read the conversations', '让模型阅读这些对话')}`,
      run: () => learnWithModel(context),
    },
    { label: `$(edit) ${t('Edit the file', '编辑文件')}`, run: () => editProfile(context) },
  ];
  const title = t(`Your profile: ${characters} of ${limit} characters`, `个人档案：${characters}/${limit} 个字符`);
  await (await window.showQuickPick(items, { title }))?.run();
}
