import { type ExtensionContext, window } from 'vscode';
import { type CliCall, runCli } from '../cli-task';
import { registerCommand, requireTrust } from '../command';
import { workingFolder } from '../current-skill';
import { t } from '../locale';
import { plainText } from '../notification';
import { currentLesson } from './choosing';

/** Runs a command whose result is a sentence or two, and shows them. */
export async function runAndTell(context: ExtensionContext, call: CliCall): Promise<void> {
  const { stdout } = await runCli(context, call);
  if (stdout.trim()) void window.showInformationMessage(plainText(stdout.trim()));
}

async function proposeLesson(context: ExtensionContext): Promise<void> {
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

export function registerLessonSharing(context: ExtensionContext): void {
  registerCommand(context, 'skillgauge.proposeLesson', () => proposeLesson(context));
  registerCommand(context, 'skillgauge.publishLesson', async () => {
    const { path, cwd } = await currentLesson(context);
    await runAndTell(context, { args: ['lessons', 'publish', path], cwd });
  });
  registerCommand(context, 'skillgauge.syncLessons', async () => {
    const title = t('Syncing lessons', '正在同步经验');
    await runAndTell(context, { args: ['lessons', 'sync'], cwd: await workingFolder(), title });
  });
}
