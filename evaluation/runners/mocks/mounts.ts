import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from '../../../workspace/command-line';
import { runProcess } from '../../../workspace/process';
import { shellQuoted } from '../../../workspace/shell-quoting';
import type { RunRequest } from '../runner';
import { canBeCovered } from './full-paths';

/*
 * On Linux, a shim is mounted over each mocked program, for the run's processes alone, so that no path, language or
 * PATH gets round it. The program's installation is mounted again, read-only, for the calls that are passed on.
 */

/** A folder among the shims. It holds a link to each real program that a mount has covered. */
export const UNCOVERED = '.real';
/** Under this folder, a covered program is at its own path. */
export const MIRROR = `${UNCOVERED}/.root`;

/** The whole machine as it is, with the user's rights, network and environment. Only mounts are added to it. */
export const AS_IT_IS = ['bwrap', '--dev-bind', '/', '/'];

type FullPaths = NonNullable<RunRequest['fullPaths']>;
type Bind = [source: string, target: string];

/** What of an installation may be shown, given a file in it. */
type Shown = (file: string) => string[];

export const installationOf = (file: string): string => dirname(dirname(file));

/** Each real file that can be covered, with its shim. */
export function coveredFiles(fullPaths: FullPaths): Map<string, string> {
  const covered = Object.entries(fullPaths).filter(([path]) => canBeCovered(path));
  return new Map(covered.map(([path, shim]) => [realpathSync.native(path), shim]));
}

function bindsOf(fullPaths: FullPaths, shown: Shown): { mirror?: string; copies: Bind[]; covers: Bind[] } {
  const files = [...coveredFiles(fullPaths)].filter(([file]) => shown(file).length > 0);
  const mirror = files[0] && join(dirname(files[0][1]), MIRROR);
  const parts = [...new Set(files.flatMap(([file]) => shown(file)))];
  return {
    mirror,
    copies: parts.map((part) => [part, join(mirror ?? '', part)]),
    covers: files.map(([file, shim]) => [shim, file]),
  };
}

const whole: Shown = (file) => [installationOf(file)];

/** The mounts as options for bubblewrap. A program of which nothing is `shown` is not there to be covered. */
export function asMounts(fullPaths: FullPaths, shown: Shown = whole): string[] {
  const { mirror, copies, covers } = bindsOf(fullPaths, shown);
  return mirror ? ['--tmpfs', mirror, ...[...copies, ...covers].flatMap((bind) => ['--ro-bind', ...bind])] : [];
}

/** Needs no more than util-linux. Anyone but root mounts as the root of a namespace, and then is themselves again. */
function unshared(steps: string[]): string[] {
  const [user, group] = [process.geteuid?.(), process.getegid?.()];
  const asBefore = user === 0 ? '' : `${findProgram('unshare')} --map-user=${user} --map-group=${group}`;
  const script = [...steps.map((step) => `PATH=/usr/bin:/bin ${step}`), `exec ${asBefore} "$@"`].join(' && ');
  return ['unshare', user === 0 ? '-m' : '-rm', '/bin/sh', '-c', script, 'sh'];
}

function withUnshare(fullPaths: FullPaths): string[] {
  const { copies, covers } = bindsOf(fullPaths, whole);
  return unshared([
    ...copies.map(([, target]) => `mkdir -p ${shellQuoted(target)}`),
    ...[...copies, ...covers].map((bind) => `mount --rbind -o ro ${bind.map(shellQuoted).join(' ')}`),
  ]);
}

/** Whether a command line runs to a good end. */
export async function works(argv: string[]): Promise<boolean> {
  if (process.platform !== 'linux' || !findProgram(argv[0] ?? '')) return false;
  const { end } = await runProcess({ argv, cwd: '/', timeoutMs: 60_000 });
  return end.kind === 'exited' && end.code === 0;
}

/** Gives the words to put before a command line, so that it runs with the mocked programs covered. */
export type Cover = (fullPaths?: FullPaths) => string[];

/** Absent where this machine allows no such mounts. `probe` must still work under them, as an agent's own sandbox must. */
export async function findCover(probe: string[] = ['/bin/sh', '-c', ':']): Promise<Cover | undefined> {
  const ifNeeded =
    (cover: (fullPaths: FullPaths) => string[]): Cover =>
    (fullPaths = {}) =>
      coveredFiles(fullPaths).size > 0 ? cover(fullPaths) : [];
  if (await works([...AS_IT_IS, ...probe])) return ifNeeded((paths) => [...AS_IT_IS, ...asMounts(paths), '--']);
  if (await works([...unshared(['mount --rbind -o ro /etc /etc']), ...probe])) return ifNeeded(withUnshare);
  return undefined;
}
