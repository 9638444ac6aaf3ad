import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { runProgram } from '../program';
import type { WorkerData } from './lint-all';
import { lintCommand } from './lint-command';
import { drain } from './shared-queue';

async function work({ queue, skipsOptimizing }: WorkerData): Promise<void> {
  // The flag holds for all threads. Set before this one had started, it would slow the start of Node's own modules.
  if (skipsOptimizing) process.getBuiltinModule('node:v8').setFlagsFromString('--no-opt');
  parentPort?.postMessage(await drain(queue));
}

if (isMainThread) runProgram([lintCommand]);
else void work(workerData);
