import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { LintJob } from '../../workspace/linting/lint-file';
import type { LintReport } from '../../workspace/linting/report';
import { runningScript } from '../../workspace/running-script';
import { addCompositionFindings } from './composition';
import { isCached } from './lint-one';
import { drain, type SharedQueue } from './shared-queue';

/** A thread takes about as long to warm up as this many skills take to lint. */
const SKILLS_PER_THREAD = 40;
/** Each has a heap of its own. */
const MAX_THREADS = 4;
const SAMPLE_SIZE = 16;

async function drainInWorker(queue: SharedQueue): ReturnType<typeof drain> {
  const worker = new Worker(runningScript(), { argv: ['lint'], workerData: queue });
  const [reports] = await once(worker, 'message');
  return reports;
}

/** About how many of the jobs the cache does not hold, by a sample of them. */
function uncachedAmong(jobs: LintJob[]): number {
  const sample = jobs.filter((_, index) => index % Math.ceil(jobs.length / SAMPLE_SIZE) === 0);
  return (jobs.length * sample.filter((job) => !isCached(job)).length) / sample.length;
}

function startWorkers(queue: SharedQueue, spareCores: number): ReturnType<typeof drain>[] {
  if (queue.jobs.length < 2 * SKILLS_PER_THREAD) return [];
  const [uncached, cores] = [uncachedAmong(queue.jobs), availableParallelism()];
  const threads = Math.min(cores - spareCores, MAX_THREADS, Math.floor(uncached / SKILLS_PER_THREAD));
  return Array.from({ length: threads - 1 }, () => drainInWorker(queue));
}

/** Each job's report, by file. Much work is shared out over the cores, less any that are spared for typing. */
export async function lintAll(
  jobs: LintJob[],
  { composition = false, spareCores = 0 } = {},
): Promise<Map<string, LintReport>> {
  const queue = { jobs, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const results = new Map((await Promise.all([...startWorkers(queue, spareCores), drain(queue)])).flat());
  const reports = new Map([...results].map(([file, { report }]) => [file, report]));
  const outlines = new Map([...results].flatMap(([file, { outline }]) => (outline ? [[file, outline]] : [])));
  if (composition) await addCompositionFindings(jobs, reports, outlines);
  return reports;
}
