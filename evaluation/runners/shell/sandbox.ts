import { existsSync, readdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname } from 'node:path';
import {
  cleanupBwrapMountPoints,
  wrapCommandWithSandboxLinux,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js';
import { isWithin } from '../../../workspace/cases/places';
import { ancestors, isProjectRoot } from '../../../workspace/project';
import { asMounts, installationOf } from '../mocks/mounts';
import type { RunRequest } from '../runner';
import type { HostProxy } from './proxy';

export interface Confinement extends Pick<RunRequest, 'fullPaths'> {
  writable: string[];
  /** Stays readable inside what is hidden. */
  readable: string[];
  hidden: string[];
  /** Without one there is no network. */
  proxy?: HostProxy;
}

export const onLinux = process.platform === 'linux';

/** The top-level folders that hold the system. Every other one is hidden, and with it the sockets of `/run` and `/tmp`. */
const LINUX_SYSTEM = /^(usr|s?bin|lib\w*|etc|opt|nix|gnu|snap|proc|dev|sys)$/;
const LINUX_PRIVATE = ['/etc/shadow', '/etc/gshadow', '/etc/ssh', '/etc/ssl/private', '/etc/environment', '/nix/var'];
const LINUX_SHARED = ['/var/cache/fontconfig', '/var/lib/texmf', '/var/lib/ghostscript'];
const MACOS_PRIVATE = ['/Users', '/Volumes', '/private/tmp', '/private/var/tmp', '/private/var/folders'];
const MACOS_DEVICES = ['/dev/null', '/dev/stdout', '/dev/stderr', '/dev/tty', '/dev/dtracehelper'];

function privatePlaces(): string[] {
  if (!onLinux) return MACOS_PRIVATE;
  const top = readdirSync('/', { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
  return [...top.flatMap(({ name }) => (LINUX_SYSTEM.test(name) ? [] : `/${name}`)), ...LINUX_PRIVATE];
}

/** The projects around a folder. Their git history holds the skill and its cases too. */
export function projectsAround(folder: string): string[] {
  return ancestors(folder).filter((each) => isProjectRoot(each) && !LINUX_SYSTEM.test(each.slice(1)));
}

/** The parts of a program's installation that the sandbox shows anyway, and so may show twice. */
function shownOf(file: string, denied: string[], readable: string[]): string[] {
  const isOpen = (folder: string): boolean => !denied.some((each) => isWithin(each, folder) || isWithin(folder, each));
  const open = [installationOf(file), dirname(file)].find(isOpen);
  const parts = readable.filter((each) => isWithin(installationOf(file), each) || isWithin(each, file));
  const shown = open ? [open] : parts;
  return shown.some((each) => isWithin(each, file)) ? shown : [];
}

/**
 * The command line that runs `script` in the system's sandbox. The library's `SandboxManager` has one list of hosts for
 * the whole process, so its parts are used directly.
 */
export async function sandboxed(bash: string, script: string, confinement: Confinement): Promise<string[]> {
  const { writable, readable, hidden, proxy, fullPaths = {} } = confinement;
  const denyOnly = [...privatePlaces(), homedir(), tmpdir(), ...hidden].filter(
    (path) => path !== '/' && existsSync(path),
  );
  const shared = {
    command: script,
    binShell: bash,
    needsNetworkRestriction: true,
    proxyAuthToken: proxy?.token,
    allowGitConfig: true,
    readConfig: { denyOnly, allowWithinDeny: [...readable, ...LINUX_SHARED.filter(existsSync)] },
    writeConfig: { allowOnly: onLinux ? writable : [...writable, ...MACOS_DEVICES], denyWithinAllow: [] },
  };
  if (!onLinux) {
    const command = wrapCommandWithSandboxMacOS({ ...shared, httpProxyPort: proxy?.port, allowUnixSockets: writable });
    return ['/bin/sh', '-c', `exec ${command}`];
  }
  const command = await wrapCommandWithSandboxLinux({
    ...shared,
    httpSocketPath: proxy?.socket,
    socksSocketPath: proxy?.socket,
    // LibreOffice, browsers and Python's multiprocessing talk to themselves through sockets.
    allowAllUnixSockets: true,
    // It would search our own working folder for files to protect, and that folder is not writable anyway.
    ripgrepConfig: { command: 'true' },
  });
  cleanupBwrapMountPoints();
  // The library takes no mounts of ours. This option follows all of its own.
  const mounts = quote([...asMounts(fullPaths, (file) => shownOf(file, denyOnly, readable)), '--unshare-pid']);
  return ['/bin/sh', '-c', `exec ${command.replace(' --unshare-pid ', () => ` ${mounts} `)}`];
}
