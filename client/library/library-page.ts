import { commands, type ExtensionContext } from 'vscode';
import { runCli } from '../cli-task';
import { t } from '../locale';
import { showPage } from '../page-panel';
import { overLibrary } from './scope';
import { opening } from './skill-rows';

export async function showLibrary(context: ExtensionContext): Promise<void> {
  const title = t('Skill library', '技能库');
  const { stdout } = await runCli(context, { ...overLibrary('library', '--format', 'html'), runsNothing: true, title });
  const open = (file = '', line = '1'): unknown => {
    const { command, arguments: args = [] } = opening(file, Number(line));
    return commands.executeCommand(command, ...args);
  };
  const reevaluate = async (): Promise<void> => {
    await commands.executeCommand('skillgauge.reevaluate');
    await showLibrary(context);
  };
  showPage({ id: 'library', title, html: stdout, actions: { open, reevaluate } });
}
