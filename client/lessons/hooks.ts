import { type ExtensionContext, window } from 'vscode';
import { read, run } from '../app/requests';
import { tell } from '../command';
import { t } from '../locale';

const HOST_NAMES = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' };

export async function changeHooks(context: ExtensionContext, change: 'addHooks' | 'removeHooks'): Promise<void> {
  const items = (await read(context, 'listHooks', undefined)).map(({ host, path, installed, fault }) => ({
    host,
    label: HOST_NAMES[host],
    description: installed ? t('has the hooks', '已安装钩子') : undefined,
    detail: fault ?? path,
  }));
  const placeHolder =
    change === 'addHooks'
      ? t('Which agent should be told your profile and lessons?', '要把个人档案和经验告知哪个智能体？')
      : t('Which agent should lose the hooks?', '要从哪个智能体移除钩子？');
  const chosen = await window.showQuickPick(items, { placeHolder });
  if (chosen) tell(await run(context, change, { host: chosen.host }));
}
