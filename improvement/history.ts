import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { storePath, writeStored } from '../evaluation/store/store';
import { parseJson, valueOrThrow } from '../workspace/files/json-file';
import { readText } from '../workspace/files/text-file';
import { type Loop, loopSchema } from './record';

const LOOP_FILE = 'loop.json';

function loopsFolder(root: string): string {
  return join(storePath(root), 'improvements');
}

export function loopFolder(root: string, { id }: Pick<Loop, 'id'>): string {
  return join(loopsFolder(root), id);
}

export function saveLoop(root: string, loop: Loop): void {
  writeStored(root, join(loopFolder(root, loop), LOOP_FILE), loop);
}

export function forgetLoop(root: string, loop: Loop): void {
  rmSync(loopFolder(root, loop), { recursive: true, force: true });
}

/** Reads a project's loops, oldest first. A damaged file is an error, because skipping it would refund its share of the error rate. */
export function loopsIn(root: string): Loop[] {
  const ids = existsSync(loopsFolder(root)) ? readdirSync(loopsFolder(root)) : [];
  return ids
    .flatMap((id) => {
      const path = join(loopFolder(root, { id }), LOOP_FILE);
      if (!existsSync(path)) return [];
      const text = readText(path);
      return { ...valueOrThrow(parseJson(text, loopSchema), path, text), id };
    })
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
}
