import { commands, type ExtensionContext } from 'vscode';
import { runCli } from '../cli-task';
import { t } from '../locale';
import { openAt } from '../opening';
import { showPage } from '../pages/panel';
import { overLibrary } from './scope';

export async function showLibrary(context: ExtensionContext): Promise<void> {
  const title = t('Skill library', '技能库');
  const { stdout } = await runCli(context, { ...overLibrary('library', '--format', 'html'), runsNothing: true, title });
  const open = (file: string, line: string): Promise<void> => openAt(file, Number(line));
  const reevaluate = async (): Promise<void> => {
    await commands.executeCommand('skillgauge.reevaluate');
    await showLibrary(context);
  };
  showPage({ id: 'library', title, html: stdout, actions: { open, reevaluate } });
}
