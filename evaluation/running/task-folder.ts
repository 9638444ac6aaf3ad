import { chmod, copyFile, lstat, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import type { CaseFile } from '../../workspace/cases/case';
import { FOREIGN_FOLDERS, kindOf } from '../../workspace/skills';
import type { Run } from '../records/evaluation';
import { inScratchFolder } from '../runners/run-folder';
import { withoutSecrets } from '../runners/secrets';

/** Where runners put the skill and their settings, which differ between the arms. */
const AGENT_FOLDERS = ['.agents', '.claude', '.codex', '.opencode', '.gemini'];
const MOST_FILES = 200;
const LARGEST_TEXT_BYTES = 100_000;
const ALL_TEXT_BYTES = 1_000_000;
const OWNER_MAY_WRITE = 0o200;

export async function writeInputs(files: CaseFile[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const file of files) {
    const path = join(folder, file.target);
    await mkdir(dirname(path), { recursive: true });
    if ('content' in file) await writeFile(path, file.content);
    else {
      await copyFile(file.source, path);
      await chmod(path, (await stat(path)).mode | OWNER_MAY_WRITE);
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

/** Takes the skill out again, or a check such as `grep -r` would find the answer in one arm's copy of it. */
export async function uninstallSkill(folder: string, skillName: string): Promise<void> {
  for (const agent of AGENT_FOLDERS) {
    const chain = [join(folder, agent), join(folder, agent, 'skills')];
    // The agent may have put a link there, to the user's own skills.
    const kinds = await Promise.all(chain.map((path) => lstat(path).catch(() => undefined)));
    if (!kinds.every((kind) => kind?.isDirectory())) continue;
    await rm(join(folder, agent, 'skills', skillName), { recursive: true, force: true });
    for (const path of chain.toReversed()) if ((await readdir(path)).length === 0) await rm(path, { recursive: true });
  }
}

async function isUntouched(path: string, bytes: number, input: CaseFile | undefined): Promise<boolean> {
  if (!input) return false;
  const original = 'content' in input ? Buffer.from(input.content) : await readFile(input.source);
  return original.length === bytes && original.equals(await readFile(path));
}

/** What the agent made or changed. Links are not followed: one could lead anywhere. */
export async function producedFiles(folder: string, inputs: CaseFile[]): Promise<Run['files']> {
  if (kindOf(folder) !== 'folder') return [];
  const ignore = [...AGENT_FOLDERS.map((name) => `${name}/**`), ...[...FOREIGN_FOLDERS].map((name) => `**/${name}/**`)];
  const paths = await glob('**', { cwd: folder, dot: true, followSymbolicLinks: false, ignore });
  const files: Run['files'] = [];
  let room = ALL_TEXT_BYTES;
  for (const path of paths.sort()) {
    if (files.length === MOST_FILES) break;
    const place = join(folder, path);
    const entry = await lstat(place).catch(() => undefined);
    const input = inputs.find(({ target }) => target === path);
    if (!entry?.isFile() || (await isUntouched(place, entry.size, input).catch(() => false))) continue;
    const fits = entry.size <= Math.min(room, LARGEST_TEXT_BYTES);
    const content = fits ? await readFile(place).catch(() => undefined) : undefined;
    const text = content && !content.includes(0) ? withoutSecrets(content.toString()) : undefined;
    if (text !== undefined) room -= entry.size;
    files.push({ path, bytes: entry.size, text });
  }
  return files;
}
