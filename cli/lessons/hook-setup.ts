import {
  HOOK_HOSTS,
  type HookHost,
  hasHooks,
  hookSettingsPath,
  installHooks,
  uninstallHooks,
} from '../../library/profile/host-hooks';
import { t } from '../../workspace/locale';
import { messageOf } from '../../workspace/user-error';
import { print, printJson } from '../terminal-text';
import { dropProgram, keepProgram } from './hook-program';

export interface HookStatus {
  host: HookHost;
  path: string;
  /** Absent where the file does not parse, and `fault` says why. */
  installed?: boolean;
  fault?: string;
}

function statusOf(host: HookHost): HookStatus {
  const path = hookSettingsPath(host);
  try {
    return { host, path, installed: hasHooks(host) };
  } catch (error) {
    return { host, path, fault: messageOf(error) };
  }
}

/** What the user must still do before the hooks run. Only the host knows whether it has been done. */
function nextStep(host: HookHost): string {
  return host === 'codex'
    ? t(
        ' (Codex skips them until you trust them in its /hooks)',
        '（在 Codex 的 /hooks 中信任它们之前，Codex 会跳过它们）',
      )
    : '';
}

export function install(hosts: HookHost[]): void {
  const program = keepProgram();
  for (const host of hosts) {
    installHooks(host, program);
    const [path, undo] = [hookSettingsPath(host), `\`skillgauge hook uninstall ${host}\``];
    print(
      t(
        `Added both hooks to ${path}${nextStep(host)}. ${undo} takes them out.`,
        `已将两个钩子加入 ${path}${nextStep(host)}。可用 ${undo} 移除。`,
      ),
    );
  }
}

export function uninstall(hosts: HookHost[]): void {
  for (const host of hosts) {
    uninstallHooks(host);
    print(
      t(
        `${hookSettingsPath(host)} has no hook of Skillgauge's now.`,
        `${hookSettingsPath(host)} 中已没有 Skillgauge 的钩子。`,
      ),
    );
  }
  if (HOOK_HOSTS.map(statusOf).every(({ installed }) => installed === false)) dropProgram();
}

export function status({ format }: { format: 'text' | 'json' }): void {
  const hosts = HOOK_HOSTS.map(statusOf);
  const line = ({ host, installed, fault }: HookStatus): string =>
    `${host}: ${fault ?? (installed ? t('installed', '已安装') + nextStep(host) : t('not installed', '未安装'))}`;
  if (format === 'json') printJson({ hosts });
  else print(hosts.map(line).join('\n'));
}
