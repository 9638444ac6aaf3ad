import { closeSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { MAX_SKILL_BYTES } from '../rubric/limits';
import type { SkillFiles, SkillSnapshot } from '../rubric/snapshot';
import { gainedCrlf, isExecutable } from './git/index-flags';
import { FOREIGN_FOLDERS, kindOf, kindOfEntry } from './skills';

export function withForwardSlashes(path: string): string {
  return path.split(sep).join('/');
}

/** Of a file past the limit, only enough is read to show that it is too large. */
function readBytes(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(Math.min(fstatSync(file).size, MAX_SKILL_BYTES + 1));
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** A skill's text with its byte-order mark, which is a finding. */
export function readSkillText(path: string): string {
  return readBytes(path).toString();
}

function listFolder(folder: string): string[] {
  const names: string[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const kind = FOREIGN_FOLDERS.has(entry.name) && entry.name !== '.git' ? undefined : kindOfEntry(folder, entry);
    if (kind) names.push(kind === 'folder' ? `${entry.name}/` : entry.name);
  }
  return names.sort();
}

function readResource(path: string): Buffer | undefined {
  const bytes = kindOf(path) === 'file' ? readBytes(path) : undefined;
  return bytes && bytes.length <= MAX_SKILL_BYTES ? bytes : undefined;
}

/** Answers each question once, and with `undefined` where the disk refuses. */
export function remembered<Answer>(look: (path: string) => Answer): (path: string) => Answer | undefined {
  const answers = new Map<string, Answer | undefined>();
  return (path) => {
    if (!answers.has(path)) {
      try {
        answers.set(path, look(path));
      } catch {
        answers.set(path, undefined);
      }
    }
    return answers.get(path);
  };
}

export interface DiskFiles extends Required<SkillFiles> {
  /** What `read` decodes. */
  bytes(path: string): Buffer | undefined;
}

export interface DiskSnapshot extends SkillSnapshot {
  files: DiskFiles;
}

/** The disk around a skill, read on demand. Make a new one to see changes. */
export function filesAround(skillFolder: string): DiskFiles {
  const bytes = remembered((path) => readResource(join(skillFolder, path)));
  return {
    list: remembered((path) => listFolder(join(skillFolder, path))),
    read: remembered((path) => bytes(path)?.toString()),
    isExecutable: remembered((path) => isExecutable(join(skillFolder, path))),
    gainedCrlf: remembered((path) => gainedCrlf(join(skillFolder, path))),
    bytes,
  };
}

/** The skill at an absolute path, with the given text in place of the saved one. */
export function snapshotOf(file: string, text: string = readSkillText(file)): DiskSnapshot {
  return { path: withForwardSlashes(file), text, files: filesAround(dirname(file)) };
}
