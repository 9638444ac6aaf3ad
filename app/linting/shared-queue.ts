import { setImmediate } from 'node:timers/promises';
import type { Outline } from '../../library/composition/mentions';
import { type LintJob, lintFile, lookUp } from '../../workspace/linting/lint-file';
import type { LintReport } from '../../workspace/linting/report';
import { outlineFor } from './composition';

/** Jobs that several threads take from, each the next that is free. */
export interface SharedQueue {
  jobs: LintJob[];
  /** Whether the reports take in the findings that depend on other skills. */
  composition: boolean;
  /** One number in shared memory: how many have been taken. */
  taken: Int32Array;
}

export interface Linted {
  report: LintReport;
  /** For the findings that depend on other skills. */
  outline?: Outline;
}

/** Lints until the queue is empty, and returns this thread's results by file. */
export async function drain({ jobs, composition, taken }: SharedQueue): Promise<[string, Linted][]> {
  const results: [string, Linted][] = [];
  for (let job = jobs[Atomics.add(taken, 0, 1)]; job; job = jobs[Atomics.add(taken, 0, 1)]) {
    const found = lookUp(job);
    const report = await lintFile(job, found);
    // A file that could not be read as a skill has its one finding.
    const skill = composition && report.score.points > 0 ? found.skill : undefined;
    results.push([job.file, { report, outline: skill && outlineFor(job, skill) }]);
    // The fast parser's memory is freed by finalizers, which run only between turns of the event loop.
    await setImmediate();
  }
  return results;
}
