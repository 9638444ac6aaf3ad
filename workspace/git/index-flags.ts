import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { gitRoot } from '../project';

const TIMEOUT_MS = 10_000;
const MAX_OUTPUT = 256 * 1024 * 1024;

/** The result is empty where git is absent or refuses. The repository's settings can make it start no monitor and fetch nothing. */
function listFiles(root: string, args: string[]): string {
  // Most runs never get here, and the module is slow to load.
  const { spawnSync }: typeof import('node:child_process') = require('node:child_process');
  const command = [
    '-C',
    root,
    '-c',
    'core.fsmonitor=false',
    '--no-optional-locks',
    '--literal-pathspecs',
    'ls-files',
    '-z',
  ];
  const { stdout } = spawnSync('git', [...command, ...args], {
    // Windows looks for a program in the working folder first, which must not be the repository.
    cwd: dirname(process.execPath),
    env: { ...process.env, GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' },
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT,
    windowsHide: true,
  });
  return stdout ?? '';
}

function indexStamp(root: string): string {
  const dotGit = join(root, '.git');
  // In a worktree or a submodule, `.git` is a file that names the real folder.
  const folder = statSync(dotGit).isFile() ? readFileSync(dotGit, 'utf8').replace('gitdir:', '').trim() : dotGit;
  const index = statSync(resolve(root, folder, 'index'), { throwIfNoEntry: false });
  return `${index?.ino} ${index?.size} ${index?.mtimeMs}`;
}

const indexes = new Map<string, { stamp: string; modes: Map<string, boolean> }>();

/** Whether each tracked file is executable. Git is asked again only once the index has changed. */
function modesIn(root: string): Map<string, boolean> {
  const stamp = indexStamp(root);
  const known = indexes.get(root);
  if (known?.stamp === stamp) return known.modes;
  const entries = listFiles(root, ['--stage']).split('\0');
  const modes = new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.startsWith('100755')]));
  indexes.set(root, { stamp, modes });
  return modes;
}

/** Others get the mode that git records, whatever this copy has. Windows keeps none on the disk. */
export function isExecutable(file: string): boolean | undefined {
  const path = realpathSync.native(file);
  const root = gitRoot(dirname(path));
  const recorded = root ? modesIn(root).get(relative(root, path).split(sep).join('/')) : undefined;
  return recorded ?? (process.platform === 'win32' ? undefined : (statSync(path).mode & 0o100) !== 0);
}

/** Git on Windows converts line ends as it checks files out, unless told not to. */
export function gainedCrlf(file: string): boolean {
  const root = process.platform === 'win32' ? gitRoot(dirname(file)) : undefined;
  return root !== undefined && /^i\/lf(?!.*eol=crlf)/.test(listFiles(root, ['--eol', '--', file]));
}
