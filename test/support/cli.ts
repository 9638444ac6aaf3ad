import { resolve } from 'node:path';
import { execa, type Options } from 'execa';

export const cliPath = resolve('dist/cli.js');

/** Runs the built command line. A non-zero exit is a result, not an exception. */
export function skillgauge(args: string[], options: Options = {}) {
  return execa(process.execPath, [cliPath, ...args], { reject: false, input: '', ...options, encoding: 'utf8' });
}
