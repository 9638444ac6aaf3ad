import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';

/** A folder among the shims. It holds a link to each real program that a mount has covered. */
export const UNCOVERED = '.real';

const SYSTEM_FOLDERS = ['/usr/local/bin', '/usr/bin', '/bin', '/usr/sbin', '/sbin'];
/** These find their libraries by the path that started them, and the agent itself may run on one. */
const INTERPRETER = /^(?:python|node|ruby|perl|php)/;

/** The full paths at which some programs are installed, each with the shim that is to answer for it. */
export function fullPathsOf(programs: string[], shimFolder: string): Record<string, string> {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...SYSTEM_FOLDERS].filter(isAbsolute);
  const entries = programs.flatMap((program) =>
    folders.map((folder) => [join(folder, program), join(shimFolder, program)] as const),
  );
  return Object.fromEntries(entries.filter(([path]) => existsSync(path)));
}

/**
 * Options for bubblewrap that mount each shim over its real program, so that no path, language or PATH gets round it.
 * The program's installation is mounted again, read-only, among the shims, for the calls that are passed on.
 */
export function asMounts(fullPaths: Record<string, string>): string[] {
  const linked = new Set<string>();
  const files = new Map(Object.entries(fullPaths).map(([path, shim]) => [realpathSync.native(path), shim]));
  return [...files].flatMap(([file, shim]) => {
    const name = basename(shim);
    // A file of another name, such as busybox, serves other programs too.
    if (INTERPRETER.test(name) || !basename(file).startsWith(name)) return [];
    const cover = ['--ro-bind', shim, file];
    if (linked.has(name)) return cover;
    linked.add(name);
    const uncovered = join(dirname(shim), UNCOVERED);
    const prefix = dirname(dirname(file));
    const mirror = join(uncovered, `.${name}`);
    return [
      ...(linked.size === 1 ? ['--tmpfs', uncovered] : []),
      ...['--ro-bind', prefix, join(mirror, prefix), '--symlink', join(mirror, file), join(uncovered, name)],
      ...cover,
    ];
  });
}
