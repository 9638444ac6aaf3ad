import { parentPort, workerData } from 'node:worker_threads';
import { drain } from './shared-queue';

void drain(workerData).then((reports) => parentPort?.postMessage(reports));
