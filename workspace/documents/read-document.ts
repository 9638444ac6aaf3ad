import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

const KINDS = ['docx', 'xlsx', 'pptx', 'pdf'] as const;
export type DocumentKind = (typeof KINDS)[number];

export type Reading = { text: string } | { fault: 'damaged' | 'no-text' | 'unpacks-too-large' | 'too-costly' };

const LONGEST_MS = 60_000;
const MOST_MEGABYTES = 768;
const WATCH_EVERY_MS = 100;

/** By its name. The macro-enabled forms, such as `.xlsm`, are read alike. */
export function documentKind(path: string): DocumentKind | undefined {
  const name = path.toLowerCase().replace(/\.(doc|xls|ppt)m$/, '.$1x');
  return KINDS.find((kind) => name.endsWith(`.${kind}`));
}

function readInWorker(kind: DocumentKind, content: Uint8Array): Promise<Reading> {
  const require = createRequire(import.meta.url);
  const worker = new Worker(require.resolve('#document-worker'), {
    workerData: { kind, content },
    execArgv: [],
    // What a library prints must not land in our JSON.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES },
  });
  const [deadline, ceiling] = [Date.now() + LONGEST_MS, process.memoryUsage.rss() + MOST_MEGABYTES * 2 ** 20];
  return new Promise((resolve) => {
    const end = (reading: Reading): void => {
      clearInterval(watch);
      void worker.terminate().then(() => resolve(reading));
    };
    // The limit on the heap does not count buffers, which is where a PDF's streams unpack.
    const watch = setInterval(() => {
      if (Date.now() > deadline || process.memoryUsage.rss() > ceiling) end({ fault: 'too-costly' });
    }, WATCH_EVERY_MS);
    worker.once('message', end);
    worker.on('error', ({ code }: NodeJS.ErrnoException) =>
      end({ fault: code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'too-costly' : 'damaged' }),
    );
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** The text of a Word, Excel, PowerPoint or PDF file. Files take turns, so that each has the memory limit to itself. */
export function readDocument(kind: DocumentKind, content: Uint8Array): Promise<Reading> {
  const reading = queue.then(() => readInWorker(kind, content));
  queue = reading.catch(() => {});
  return reading;
}
