import { type ExtensionContext, window } from 'vscode';
import type { LibraryOutput } from '../../cli/library/library';
import type { ReevaluateOutput } from '../../cli/library/reevaluate';
import { runCliJson } from '../cli-task';
import { skillAt } from '../current-skill';
import { plainText } from '../escaping';
import { t } from '../locale';
import { runnerArgs } from '../runners/choice';
import { saveEdits } from '../saving';
import { overLibrary } from './scope';

export async function evaluateStale(context: ExtensionContext): Promise<void> {
  const library = await runCliJson<LibraryOutput>(context, overLibrary('library', '--no-score'));
  const stale = library.skills.filter(({ status }) => status === 'stale').map(({ file }) => skillAt(file));
  const [first] = stale;
  if (!first) return void window.showInformationMessage(t('No skill is stale.', '没有过期的技能。'));
  for (const { folder } of stale) await saveEdits(folder);
  const call = overLibrary('reevaluate', ...(await runnerArgs(context, first.folder)));
  const { skills } = await runCliJson<ReevaluateOutput>(context, {
    ...call,
    title: t('Evaluating stale skills', '正在评估过期的技能'),
  });
  const told = plainText(skills.map(({ name, reason, problem }) => `${name}: ${problem ?? reason}`).join(' '));
  const isAllWell = skills.every(({ status, problem }) => status !== 'harmful' && !problem);
  void (isAllWell ? window.showInformationMessage(told) : window.showWarningMessage(told));
}
