import { type Dirent, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { chmod, copyFile, mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CaseFile } from '../../workspace/cases/case';
import { FOREIGN_FOLDERS } from '../../workspace/skills';
import { inScratchFolder } from '../runners/run-folder';

/** Where runners put the skill and their settings, which differ between the arms. */
export const AGENT_FOLDERS = ['.agents', '.claude', '.codex', '.opencode', '.gemini'];
const OWNER_WRITE_BIT = 0o200;

export async function writeInputs(files: CaseFile[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const file of files) {
    const path = join(folder, file.target);
    await mkdir(dirname(path), { recursive: true });
    if ('content' in file) await writeFile(path, file.content);
    else {
      await copyFile(file.source, path);
      await chmod(path, (await stat(path)).mode | OWNER_WRITE_BIT);
    }
  }
}

/** Lends a fresh folder with a case's inputs. It is alone in its parent, so that `ls ..` shows no other run. */
export function inTaskFolder<Result>(files: CaseFile[], work: (folder: string) => Promise<Result>): Promise<Result> {
  return inScratchFolder(async (scratch) => {
    const folder = join(scratch, 'task');
    await writeInputs(files, folder);
    return work(folder);
  });
}

/** A folder that the agent removed or locked has nothing to show. */
function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A link does not count, because the agent may have made one to the user's own skills. */
function subfoldersOf(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
}

/** Takes the skills out again, or a check such as `grep -r` would find the answer in one arm's copy. */
export function uninstallSkills(folder: string, names: string[]): void {
  for (const agent of subfoldersOf(folder).filter((name) => AGENT_FOLDERS.includes(name))) {
    const [home, skills] = [join(folder, agent), join(folder, agent, 'skills')];
    if (!subfoldersOf(home).includes('skills')) continue;
    for (const name of names) rmSync(join(skills, name), { recursive: true, force: true });
    for (const path of [skills, home]) if (readdirSync(path).length === 0) rmdirSync(path);
  }
}

interface Entry {
  path: string;
  /** A `foreign` folder, such as `.git`, is not entered. A link counts as a `file`. */
  kind: 'file' | 'folder' | 'foreign';
}

/** A glob would do the same, but compiling its patterns costs milliseconds in every run. */
export function entriesUnder(folder: string, prefix = ''): Entry[] {
  return entriesIn(join(folder, prefix)).flatMap((entry): Entry[] => {
    const path = prefix + entry.name;
    if (entry.name === '__pycache__' || AGENT_FOLDERS.includes(path)) return [];
    if (FOREIGN_FOLDERS.has(entry.name)) return [{ path, kind: 'foreign' }];
    return entry.isDirectory()
      ? [{ path, kind: 'folder' }, ...entriesUnder(folder, `${path}/`)]
      : [{ path, kind: 'file' }];
  });
}

/** Notes the files that are in a folder now, and gives a test of whether one is still as it was. */
export function noteFiles(folder: string): (path: string) => boolean {
  const stampOf = (path: string): string => {
    const entry = lstatSync(join(folder, path), { bigint: true, throwIfNoEntry: false });
    return `${entry?.size} ${entry?.ctimeNs}`;
  };
  const stamps = new Map(entriesUnder(folder).map(({ path }) => [path, stampOf(path)]));
  return (path) => stamps.get(path) === stampOf(path);
}
