import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import type { Arm } from '../records/evaluation';

/** Takes a folder off the disk, and gives the way to put it back. */
async function stash(folder: string): Promise<() => Promise<void>> {
  const files: { path: string; content: Buffer; mode: number }[] = [];
  for (const name of await glob('**', { cwd: folder, dot: true })) {
    const path = join(folder, name);
    files.push({ path, content: await readFile(path), mode: (await stat(path)).mode });
  }
  await rm(folder, { recursive: true, force: true });
  return async () => {
    for (const { path, content, mode } of files) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content, { mode });
    }
  };
}

/**
 * For an agent that can read the temporary folder unseen. The arms take turns, and while one runs, the other's
 * staged skill is held in memory, so that no copy of ours is there to be found.
 */
export class ArmTurns {
  private arm?: Arm;
  private readonly running = new Set<Promise<unknown>>();
  private entering: Promise<unknown> = Promise.resolve();
  private restore?: () => Promise<void>;

  constructor(private readonly staged: Partial<Record<Arm, string>>) {}

  async during<Result>(arm: Arm, work: () => Promise<Result>): Promise<Result> {
    const entered = this.entering.then(async () => {
      await this.turnTo(arm);
      const result = work();
      this.running.add(result);
      return { result };
    });
    this.entering = entered;
    const { result } = await entered;
    return result.finally(() => this.running.delete(result));
  }

  private async turnTo(arm: Arm): Promise<void> {
    if (arm === this.arm) return;
    await Promise.allSettled(this.running);
    await this.restore?.();
    const other = this.staged[arm === 'with' ? 'without' : 'with'];
    this.restore = other ? await stash(other) : undefined;
    this.arm = arm;
  }
}
