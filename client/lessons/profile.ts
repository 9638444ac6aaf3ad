import { homedir } from 'node:os';
import { type ExtensionContext, Uri, window } from 'vscode';
import type { ProfileState } from '../../app/profile/profile';
import { plural } from '../../rubric/plural';
import { read, run } from '../app/requests';
import { withoutIcons } from '../escaping';
import { workingFolder } from '../folders';
import { t } from '../locale';
import { runnerOptions } from '../runners/choice';

async function learnWithModel(context: ExtensionContext): Promise<void> {
  const folder = await workingFolder();
  const request = { ...(await runnerOptions(context, folder)), folder, askModel: true };
  const title = t('Reading your conversations', '正在阅读你的对话');
  if (await run(context, 'learnInsights', request, { title })) await reviewInsights(context);
}

async function reviewInsights(context: ExtensionContext): Promise<void> {
  await showProfile(context, await read(context, 'reviewInsights', { folder: homedir() }));
}

async function traceLine(context: ExtensionContext, line: ProfileState['lines'][number]): Promise<void> {
  const remove = t('Remove This Line', '删除这一行');
  if (await window.showInformationMessage(line.text, { modal: true, detail: line.source }, remove)) {
    await read(context, 'removeProfileLine', { line: String(line.number) });
  }
}

/** Each line leads to where it came from; below them is what can be done next. */
export async function showProfile(context: ExtensionContext, known?: ProfileState): Promise<void> {
  const { lines, proposed, queued, characters, limit } = known ?? (await read(context, 'readProfile', undefined));
  const edit = async (): Promise<unknown> =>
    window.showTextDocument(Uri.file(await read(context, 'ensureProfile', undefined)));
  const items = [
    ...lines.map((line) => ({
      label: withoutIcons(line.text.replace(/^- /, '')),
      run: () => traceLine(context, line),
    })),
    {
      label: `$(checklist) ${t('Review insights', '审阅洞察')}`,
      description: t(
        `${proposed.length} waiting, ${plural(queued, 'conversation')} unread`,
        `${proposed.length} 条待定，${queued} 次对话未读`,
      ),
      run: () => reviewInsights(context),
    },
    {
      label: `$(sparkle) ${t('Have a model read the conversations', '让模型阅读这些对话')}`,
      run: () => learnWithModel(context),
    },
    { label: `$(edit) ${t('Edit the file', '编辑文件')}`, run: edit },
  ];
  const title = t(`Your profile: ${characters} of ${limit} characters`, `个人档案：${characters}/${limit} 个字符`);
  await (await window.showQuickPick(items, { title }))?.run();
}
