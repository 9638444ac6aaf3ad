import { homedir } from 'node:os';
import { type ExtensionContext, window } from 'vscode';
import type { HookStatus } from '../../cli/lessons/hook-setup';
import { runCliJson } from '../cli-task';
import { t } from '../locale';
import { runAndTell } from './telling';

const HOST_NAMES = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' };

export async function changeHooks(context: ExtensionContext, action: 'install' | 'uninstall'): Promise<void> {
  const cwd = homedir();
  const { hosts } = await runCliJson<{ hosts: HookStatus[] }>(context, { args: ['hook', 'status'], cwd });
  const items = hosts.map(({ host, path, installed, fault }) => ({
    host,
    label: HOST_NAMES[host],
    description: installed ? t('has the hooks', '已安装钩子') : undefined,
    detail: fault ?? path,
  }));
  const placeHolder =
    action === 'install'
      ? t('Which agent should be told your profile and lessons?', '要把个人档案和经验告知哪个智能体？')
      : t('Which agent should lose the hooks?', '要从哪个智能体移除钩子？');
  const chosen = await window.showQuickPick(items, { placeHolder });
  if (chosen) await runAndTell(context, { args: ['hook', action, chosen.host], cwd });
}
