import { commands, type ExtensionContext } from 'vscode';
import { read } from '../app/requests';
import { t } from '../locale';
import { openAt } from '../opening';
import { showPage } from '../pages/panel';
import { wholeLibrary } from './scope';

export async function showLibrary(context: ExtensionContext): Promise<void> {
  const title = t('Skill library', '技能库');
  const html = await read(context, 'renderLibrary', wholeLibrary({ score: true }), { title });
  const open = (file: string, line: string): Promise<void> => openAt(file, Number(line));
  const reevaluate = async (): Promise<void> => {
    await commands.executeCommand('skillgauge.reevaluate');
    await showLibrary(context);
  };
  showPage({ id: 'library', title, html, actions: { open, reevaluate } });
}
