import { dirname } from 'node:path';
import { type ExtensionContext, window } from 'vscode';
import { read, run } from '../app/requests';
import { tell } from '../command';
import { plainText } from '../escaping';
import { t } from '../locale';
import { runnerOptions } from '../runners/choice';
import { saveEdits } from '../saving';
import { wholeLibrary } from './scope';

export async function evaluateStale(context: ExtensionContext): Promise<void> {
  const library = await read(context, 'listLibrary', wholeLibrary());
  const folders = library.skills.filter(({ status }) => status === 'stale').map(({ file }) => dirname(file));
  if (!folders[0]) return tell(t('No skill is stale.', '没有过期的技能。'));
  for (const folder of folders) await saveEdits(folder);
  const request = { ...wholeLibrary(), ...(await runnerOptions(context, folders[0])) };
  const title = t('Evaluating stale skills', '正在评估过期的技能');
  const { skills } = await run(context, 'reevaluateStale', request, { title });
  const told = skills.map(({ name, reason, problem }) => `${name}: ${problem ?? reason}`).join(' ');
  if (skills.every(({ status, problem }) => status !== 'harmful' && !problem)) tell(told);
  else void window.showWarningMessage(plainText(told));
}
