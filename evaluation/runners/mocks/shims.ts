import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { basename, delimiter, join } from 'node:path';
import { filesAround } from '../../../workspace/snapshot';
import { inScratchFolder } from '../run-folder';
import type { RunRequest } from '../runner';
import { exportsOf } from '../shell/exports';
import { fullPathsOf } from './full-paths';
import { nodeShim, serveMailbox, shellShim } from './mailbox';
import { coveredFiles, MIRROR, UNCOVERED } from './mounts';

const EXECUTABLE = 0o755;
const NODE_SHIM = '.call.cjs';
/** A login shell's profile rebuilds PATH. Bash reads BASH_ENV after it, and zsh reads `.zlogin` last. */
const BASH_STARTUP = '.bashenv';
const STARTUP_FILES = [BASH_STARTUP, '.zshenv', '.zlogin'];

/** Inside the editor, Node is the editor's own program, which the variable makes act as Node. */
function cmdShim(program: string): string {
  const lines = [
    '@echo off',
    'setlocal',
    'set ELECTRON_RUN_AS_NODE=1',
    `"%SKILLGAUGE_NODE%" "%~dp0${NODE_SHIM}" ${program} %*`,
  ];
  return `${lines.join('\r\n')}\r\n`;
}

async function writeShims(
  folder: string,
  programs: string[],
  mailbox: string,
  fullPaths: Record<string, string>,
): Promise<void> {
  await mkdir(join(folder, MIRROR), { recursive: true });
  const covered = process.platform === 'linux' ? [...coveredFiles(fullPaths)] : [];
  for (const [name, file] of new Map(covered.toReversed().map(([file, shim]) => [basename(shim), file])))
    await symlink(join(folder, MIRROR, file), join(folder, UNCOVERED, name));
  for (const name of STARTUP_FILES)
    await writeFile(join(folder, name), `${exportsOf({ pathFolders: [folder], fullPaths })}\n`);
  for (const program of programs)
    await writeFile(join(folder, program), shellShim(program, mailbox, folder), { mode: EXECUTABLE });
  if (process.platform !== 'win32') return;
  await writeFile(join(folder, NODE_SHIM), nodeShim(mailbox));
  for (const program of programs) await writeFile(join(folder, `${program}.cmd`), cmdShim(program));
}

/**
 * Lends the request with its mocked programs first on PATH, for a runner that starts real processes. `ownMailbox` is for
 * a sandbox that lets commands write in the run's folder alone. `searched` are folders that the runner adds to PATH.
 */
export function withShims<Result>(
  request: RunRequest,
  work: (request: RunRequest) => Promise<Result>,
  { ownMailbox, searched }: { ownMailbox?: string; searched?: string[] } = {},
): Promise<Result> {
  const { mocks, env, pathFolders = [], skillFolder } = request;
  if (!mocks?.programs.length) return work(request);
  return inScratchFolder(async (scratch) => {
    const [folder, mailbox] = [join(scratch, 'bin'), ownMailbox ?? join(scratch, 'io')];
    const installed = fullPathsOf(mocks.programs, skillFolder ? filesAround(skillFolder) : undefined, searched);
    const fullPaths = Object.fromEntries(installed.map((path) => [path, join(folder, basename(path))]));
    await writeShims(folder, mocks.programs, mailbox, fullPaths);
    await mkdir(mailbox, { recursive: true });
    const stop = serveMailbox(mailbox, mocks);
    try {
      return await work({
        ...request,
        // A batch file is read in the console's code page, so the path to Node goes by a variable.
        env: {
          ...env,
          BASH_ENV: join(folder, BASH_STARTUP),
          ZDOTDIR: folder,
          ...(process.platform === 'win32' && { SKILLGAUGE_NODE: process.execPath }),
        },
        pathFolders: [folder, ...pathFolders],
        fullPaths,
        writableFolders: [mailbox],
      });
    } finally {
      stop();
    }
  });
}

/** PATH for a program that is started with some folders first. */
export function pathWith(pathFolders: string[] = []): { PATH?: string } {
  return pathFolders.length > 0 ? { PATH: [...pathFolders, process.env.PATH ?? ''].join(delimiter) } : {};
}
