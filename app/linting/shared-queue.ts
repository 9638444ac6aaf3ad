import { setImmediate } from 'node:timers/promises';
import type { LintJob } from '../../workspace/linting/lint-file';
import { type Linted, lintOne } from './lint-one';

/** Jobs that several threads take from, each the next that is free. */
export interface SharedQueue {
  jobs: LintJob[];
  /** One number in shared memory: how many have been taken. */
  taken: Int32Array;
}

/** Lints until the queue is empty, and returns this thread's results by file. */
export async function drain({ jobs, taken }: SharedQueue): Promise<[string, Linted][]> {
  const results: [string, Linted][] = [];
  for (let job = jobs[Atomics.add(taken, 0, 1)]; job; job = jobs[Atomics.add(taken, 0, 1)]) {
    results.push([job.file, await lintOne(job)]);
    // The fast parser's memory is freed by finalizers, which run only between turns of the event loop.
    await setImmediate();
  }
  return results;
}
