import { dropProgram, keepProgram } from '../../library/profile/hook-program';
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

export interface HookStatus {
  host: HookHost;
  path: string;
  /** Absent if the file does not parse, and then `fault` says why. */
  installed?: boolean;
  fault?: string;
}

export function listHooks(): HookStatus[] {
  return HOOK_HOSTS.map((host) => {
    const path = hookSettingsPath(host);
    try {
      return { host, path, installed: hasHooks(host) };
    } catch (error) {
      return { host, path, fault: messageOf(error) };
    }
  });
}

/** What the user must still do before the hooks run. Only the host knows whether it has been done. */
export function nextStep(host: HookHost): string {
  if (host !== 'codex') return '';
  return t(
    ' (Codex skips them until you trust them in its /hooks)',
    '（在 Codex 的 /hooks 中信任它们之前，Codex 会跳过它们）',
  );
}

/** Returns a sentence that says what was done. */
export function addHooks({ host }: { host: HookHost }): string {
  installHooks(host, keepProgram());
  const where = hookSettingsPath(host) + nextStep(host);
  return t(`Added both hooks to ${where}.`, `已将两个钩子加入 ${where}。`);
}

/** Returns a sentence that says what was done. */
export function removeHooks({ host }: { host: HookHost }): string {
  uninstallHooks(host);
  if (listHooks().every(({ installed }) => installed === false)) dropProgram();
  const path = hookSettingsPath(host);
  return t(`${path} has no hook of Skillgauge's now.`, `${path} 中已没有 Skillgauge 的钩子。`);
}
