import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { readStored } from './store';

const HEARTBEAT_MS = 5000;
/** A lock also expires without a heartbeat, because its process id may have been reused. */
const STALE_LOCK_MS = 30_000;

/** A killed process keeps its id until its parent collects it, which in a container may be never. */
function isZombie(pid: number): boolean {
  const status = `/proc/${pid}/status`;
  return existsSync(status) && /^State:\s*Z/m.test(readFileSync(status, 'utf8'));
}

function lockHolder(path: string): number | undefined {
  const pid = readStored(path, z.int().positive());
  try {
    const isFresh = pid && pid !== process.pid && Date.now() - statSync(path).mtimeMs < STALE_LOCK_MS;
    return isFresh && process.kill(pid, 0) && !isZombie(pid) ? pid : undefined;
  } catch {
    return undefined;
  }
}

const lockPath = (folder: string): string => join(folder, 'pid');

/** Whether another process is at work in this folder. */
export function isLocked(folder: string): boolean {
  return lockHolder(lockPath(folder)) !== undefined;
}

/** Keeps two processes from paying for the same runs. Unlike a lock that must go stale, a killed one's is free at once. */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const path = lockPath(folder);
  const holder = lockHolder(path);
  if (holder) {
    throw new UserError(
      t(
        `This is still going on, in process ${holder}. Wait for it, or cancel it.`,
        `这项工作仍在进程 ${holder} 中进行。请等待它结束，或取消它。`,
      ),
    );
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, String(process.pid));
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }
}
