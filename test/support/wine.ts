import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { cliPath } from './cli';
import { folderWith } from './folder';

const NODE = resolve('.cache/windows-node');

/** Off CI, tests under Wine skip until `.ci/install-tools` has run. */
export const hasWine = !!process.env.CI || existsSync(NODE);

const inWindows = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

/** The command line on Windows' Node, in a Wine that lasts for the current test. `bin` is on its PATH. */
export async function underWine({ cwd, bin }: { cwd: string; bin: string }) {
  const home = folderWith();
  const env = {
    HOME: home,
    PATH: '/usr/bin:/bin',
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree=;mshtml=;winemenubuilder.exe=',
    WINEPATH: [NODE, bin].map(inWindows).join(';'),
    SKILLGAUGE_DISCOVER: '',
  };
  const options = { cwd, env, extendEnv: false, stdio: 'ignore', reject: false } as const;
  onTestFinished(async () => void (await execa('sh', ['-c', 'wineserver -k; wineserver -w'], options)));
  await execa('wine', ['winecfg', '-v', 'win10'], { ...options, reject: true });
  return async (...args: string[]) => {
    // Under Wine, Node's standard streams cannot be Unix pipes.
    const script = 'wine "$@" >"$HOME/stdout" 2>"$HOME/stderr"';
    const { exitCode } = await execa(
      'sh',
      ['-c', script, 'sh', join(NODE, 'node.exe'), inWindows(cliPath), ...args],
      options,
    );
    const read = (name: string) => readFileSync(join(home, name), 'utf8');
    return { exitCode, stdout: read('stdout'), stderr: read('stderr') };
  };
}
