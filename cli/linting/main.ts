import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { drain } from '../../app/linting/shared-queue';
import { runProgram } from '../program';
import { lintCommand } from './lint-command';
import { withLintRemedy } from './remedies';

if (isMainThread) runProgram({ 'Commands:': [lintCommand] }, withLintRemedy);
else void drain(workerData).then((results) => parentPort?.postMessage(results));
