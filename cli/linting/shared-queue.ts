import { type LintJob, lintFile } from '../../workspace/lint-file';
import type { LintReport } from '../../workspace/lint-report';

/** Jobs that several threads take from, each the next that is free. */
export interface SharedQueue {
  jobs: LintJob[];
  /** One number in shared memory: how many have been taken. */
  taken: Int32Array;
}

/** Lints until the queue is empty, and returns this thread's reports by file. */
export async function drain({ jobs, taken }: SharedQueue): Promise<[string, LintReport][]> {
  const reports: [string, LintReport][] = [];
  for (let job = jobs[Atomics.add(taken, 0, 1)]; job; job = jobs[Atomics.add(taken, 0, 1)]) {
    reports.push([job.file, await lintFile(job)]);
  }
  return reports;
}
