import { closeSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { MAX_SKILL_BYTES } from '../rubric/limits';
import type { SkillFiles, SkillSnapshot } from '../rubric/snapshot';
import { FOREIGN_FOLDERS, kindOf } from './skills';

export function withForwardSlashes(path: string): string {
  return path.split(sep).join('/');
}

/** A skill's text with its byte-order mark, which is a finding. Of a file past the limit, just enough to show that. */
export function readSkillText(path: string): string {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(Math.min(fstatSync(file).size, MAX_SKILL_BYTES + 1));
    return bytes.toString('utf8', 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

function listFolder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const kind = kindOf(join(folder, entry.name), entry);
      if (!kind || (FOREIGN_FOLDERS.has(entry.name) && entry.name !== '.git')) return [];
      return kind === 'folder' ? `${entry.name}/` : entry.name;
    })
    .sort();
}

function readResource(path: string): string | undefined {
  if (kindOf(path) !== 'file') return undefined;
  const text = readSkillText(path);
  return Buffer.byteLength(text) > MAX_SKILL_BYTES ? undefined : text;
}

/** Answers each question once, and with `undefined` where the disk refuses. */
function remembered<Answer>(folder: string, look: (path: string) => Answer): (path: string) => Answer | undefined {
  const answers = new Map<string, Answer | undefined>();
  return (path) => {
    if (!answers.has(path)) {
      try {
        answers.set(path, look(join(folder, path)));
      } catch {
        answers.set(path, undefined);
      }
    }
    return answers.get(path);
  };
}

/** The disk around a skill, read on demand. Make a new one to see changes. */
export function filesAround(skillFolder: string): SkillFiles {
  return { list: remembered(skillFolder, listFolder), read: remembered(skillFolder, readResource) };
}

/** The skill at an absolute path, with the given text in place of the saved one. */
export function snapshotOf(file: string, text: string = readSkillText(file)): SkillSnapshot {
  return { path: withForwardSlashes(file), text, files: filesAround(dirname(file)) };
}
