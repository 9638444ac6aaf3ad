import { findProgram } from '../../../workspace/command-line';
import { t } from '../../../workspace/locale';
import { messageOf } from '../../../workspace/user-error';
import type { Cover } from '../mocks/mounts';
import { inScratchFolder } from '../run-folder';
import { RealShell } from './real';
import type { CommandResult, Shell, ShellRequest, ShellSetup } from './shell';
import { findToolchains } from './toolchains';

const PROBE_TIMEOUT_MS = 60_000;

export type OpenShell = (request: ShellRequest) => Shell;

/** `cover` is for a shell with the user's own rights. */
export async function shellOpener(setup: ShellSetup, cover?: Cover): Promise<OpenShell> {
  if (setup.kind === 'interpreted') return (await import('./interpreted')).interpretedShell;
  const toolchains = findToolchains(setup.folder);
  return (request) => new RealShell(setup, toolchains, request, cover);
}

/** Runs one command of our own in an empty folder, to learn what a run would find. */
export async function probeShell(setup: ShellSetup, command: string): Promise<CommandResult> {
  const open = await shellOpener(setup);
  return inScratchFolder(async (folder) => {
    const shell = open({ folder, forbidden: [] });
    try {
      return await shell.exec(command, AbortSignal.timeout(PROBE_TIMEOUT_MS));
    } catch (error) {
      return { exitCode: 1, output: messageOf(error) };
    } finally {
      await shell.close();
    }
  });
}

/** Why this machine has no sandbox, and how to get one; `undefined` where one starts. */
export async function whyNoSandbox(folder: string): Promise<string | undefined> {
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    return t(
      'This system has none. On Windows, work in WSL 2 to get one.',
      '此系统没有沙箱。在 Windows 上可改用 WSL 2。',
    );
  }
  if (process.platform === 'linux' && !findProgram('bwrap')) {
    return t(
      'It needs bubblewrap: install it, for example with `sudo apt install bubblewrap socat`.',
      '沙箱需要 bubblewrap：请安装，例如 `sudo apt install bubblewrap socat`。',
    );
  }
  const { exitCode, output } = await probeShell({ kind: 'sandboxed', folder, hosts: [], variables: [] }, 'true');
  if (exitCode === 0) return undefined;
  return t(
    `It did not start (${output}). The manual's page on runners says how to allow it.`,
    `沙箱未能启动（${output}）。手册的运行器一页说明了如何启用。`,
  );
}
