import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { scriptPaths } from '../../../rubric/model/shipped-scripts';
import type { SkillFiles } from '../../../rubric/snapshot';
import { kindOf } from '../../../workspace/skills';

const SYSTEM_FOLDERS = ['/usr/local/bin', '/usr/bin', '/bin', '/usr/sbin', '/sbin'];
const HOME = /^(?:~|\$\{?HOME\}?)(?=\/)/;
const QUOTED = /(?<=["'`])[/~$][^"'`\n]{1,300}/g;
const BARE_PATH = /(?<![\w./}-])(?:~|\$\{?HOME\}?)?\/[\p{L}\w.@+/-]{1,300}/gu;
/** These find their libraries by the path that started them, and the agent itself may run on one. */
const INTERPRETER = /^(?:python|node|ruby|perl|php|(?:ba|da|z)?sh$)/;

function pathsWrittenIn(files: SkillFiles): string[] {
  return ['SKILL.md', ...scriptPaths(files)]
    .map((path) => files.read(path) ?? '')
    .flatMap((text) => [QUOTED, BARE_PATH].flatMap((pattern) => text.match(pattern) ?? []))
    .map((path) => path.replace(HOME, homedir));
}

/** Where some programs are installed: on PATH, in the system's folders, or at a path that the skill itself writes. */
export function fullPathsOf(programs: string[], skill?: SkillFiles, moreFolders: string[] = []): string[] {
  if (programs.length === 0) return [];
  const written = skill ? pathsWrittenIn(skill) : [];
  const folders = [
    ...moreFolders,
    ...(process.env.PATH ?? '').split(delimiter),
    ...SYSTEM_FOLDERS,
    ...written.map((path) => (programs.includes(basename(path)) ? dirname(path) : path)),
  ];
  const existing = [...new Set(folders)].filter((folder) => isAbsolute(folder) && existsSync(folder));
  const paths = programs.flatMap((program) => existing.map((folder) => join(folder, program)));
  return paths.filter((path) => kindOf(path) === 'file');
}

/** Whether a shim can be mounted over a program. A file of another name, such as busybox, serves other programs too. */
export function canBeCovered(path: string): boolean {
  const name = basename(path);
  return !INTERPRETER.test(name) && basename(realpathSync.native(path)).startsWith(name);
}
