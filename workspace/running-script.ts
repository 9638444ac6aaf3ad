import { realpathSync } from 'node:fs';

/** The path of `dist/cli.js`, through whatever link it was called by. */
export function runningScript(): string {
  return realpathSync(process.argv[1] ?? '');
}
