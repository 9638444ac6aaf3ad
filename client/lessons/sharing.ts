import { type ExtensionContext, window } from 'vscode';
import { workingFolder } from '../folders';
import { t } from '../locale';
import { requireTrust } from '../trust';
import { currentLesson } from './choosing';
import { runAndTell } from './telling';

export async function proposeLesson(context: ExtensionContext): Promise<void> {
  requireTrust();
  const { path, cwd } = await currentLesson(context);
  const ways = [
    { label: t('Put it on a branch', '放到一个分支上'), flags: [] },
    { label: t('Open a pull request', '发起拉取请求'), description: 'gh', flags: ['--pr'] },
    { label: t('Open an issue', '创建议题'), description: 'gh', flags: ['--issue'] },
  ];
  const way = await window.showQuickPick(ways, { placeHolder: t('How should it be reviewed?', '以何种方式评审？') });
  const title = t('Proposing the lesson', '正在提议经验');
  if (way) await runAndTell(context, { args: ['lessons', 'propose', path, ...way.flags], cwd, title });
}

export async function publishLesson(context: ExtensionContext): Promise<void> {
  const { path, cwd } = await currentLesson(context);
  await runAndTell(context, { args: ['lessons', 'publish', path], cwd });
}

export async function syncLessons(context: ExtensionContext): Promise<void> {
  const title = t('Syncing lessons', '正在同步经验');
  await runAndTell(context, { args: ['lessons', 'sync'], cwd: await workingFolder(), title });
}
