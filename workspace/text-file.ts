import { closeSync, openSync, readFileSync, readSync } from 'node:fs';

/** A UTF-8 file's text, without its byte-order mark. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

/** The first few characters of a file of any size: enough to tell its kind. */
export function startOf(path: string): string {
  const start = Buffer.alloc(32);
  const file = openSync(path, 'r');
  try {
    return start.toString('utf8', 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}
