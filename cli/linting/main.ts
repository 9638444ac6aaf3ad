import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { runProgram } from '../program';
import { lintCommand } from './lint-command';
import { drain } from './shared-queue';

if (isMainThread) runProgram([lintCommand]);
else void drain(workerData).then((results) => parentPort?.postMessage(results));
