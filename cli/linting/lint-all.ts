import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type LintJob, lookUp } from '../../workspace/lint-file';
import type { LintReport } from '../../workspace/lint-report';
import { runningScript } from '../running-script';
import { drain, type SharedQueue } from './shared-queue';

/** A thread takes about as long to warm up as this many skills take to lint. */
const SKILLS_PER_THREAD = 40;
/** Each has a heap of its own. */
const MAX_THREADS = 4;

async function drainInWorker(queue: SharedQueue): ReturnType<typeof drain> {
  const worker = new Worker(runningScript(), { argv: ['lint'], workerData: queue });
  const [reports] = await once(worker, 'message');
  return reports;
}

/** Each job's report, by file. What the cache does not hold is shared out over the cores. */
export async function lintAll(all: LintJob[]): Promise<Map<string, LintReport>> {
  const reports = new Map<string, LintReport>();
  for (const job of all.filter(({ cache }) => cache)) {
    const found = lookUp(job);
    if ('score' in found) reports.set(job.file, found);
  }
  const queue = { jobs: all.filter(({ file }) => !reports.has(file)), taken: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = Math.min(availableParallelism(), MAX_THREADS, Math.floor(queue.jobs.length / SKILLS_PER_THREAD));
  const workers = Array.from({ length: threads - 1 }, () => drainInWorker(queue));
  return new Map([...reports, ...(await Promise.all([...workers, drain(queue)])).flat()]);
}
