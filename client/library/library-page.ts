import { commands, type ExtensionContext } from 'vscode';
import { read, type TaskOptions } from '../app/requests';
import { t } from '../locale';
import { openAt } from '../opening';
import { showPage } from '../pages/panel';
import { wholeLibrary } from './scope';

export async function showLibrary(context: ExtensionContext): Promise<void> {
  const title = t('Skill library', '技能库');
  const redraw = (options?: TaskOptions): Promise<string> =>
    read(context, 'renderLibrary', wholeLibrary({ score: true }), options);
  const open = (file: string, line: string): Promise<void> => openAt(file, Number(line));
  const reevaluate = (): unknown => commands.executeCommand('skillgauge.reevaluate');
  showPage({ id: 'library', title, html: await redraw({ title }), redraw, actions: { open, reevaluate } });
}
