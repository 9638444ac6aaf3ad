import { renameSync } from 'node:fs';

const HELD_OPEN = ['EPERM', 'EBUSY', 'EACCES'];
const PAUSES_MS = [20, 50, 100, 250, 500, 1000];

/** On Windows a virus scanner or an indexer holds a folder open for a moment after anything in it is written. */
export function renameFolder(from: string, to: string, pausesMs = process.platform === 'win32' ? PAUSES_MS : []): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const [pauseMs, ...later] = pausesMs;
    if (pauseMs === undefined || !HELD_OPEN.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    renameFolder(from, to, later);
  }
}
