import { type ExtensionContext, window } from 'vscode';
import { run } from '../app/requests';
import { tell } from '../command';
import { workingFolder } from '../folders';
import { t } from '../locale';
import { requireTrust } from '../trust';
import { currentLesson } from './choosing';

export async function proposeLesson(context: ExtensionContext): Promise<void> {
  requireTrust();
  const lesson = await currentLesson(context);
  const ways = [
    { label: t('Put it on a branch', '放到一个分支上'), review: undefined },
    { label: t('Open a pull request', '发起拉取请求'), description: 'gh', review: 'pr' as const },
    { label: t('Open an issue', '创建议题'), description: 'gh', review: 'issue' as const },
  ];
  const way = await window.showQuickPick(ways, { placeHolder: t('How should it be reviewed?', '以何种方式评审？') });
  const title = t('Proposing the lesson', '正在提议经验');
  if (way) tell((await run(context, 'proposeLesson', { ...lesson, review: way.review }, { title })).message);
}

export async function publishLesson(context: ExtensionContext): Promise<void> {
  const published = await run(context, 'publishLesson', await currentLesson(context));
  if (published) tell(published.message);
}

export async function syncLessons(context: ExtensionContext): Promise<void> {
  const title = t('Syncing lessons', '正在同步经验');
  tell((await run(context, 'syncLessons', { folder: await workingFolder() }, { title })).message);
}
