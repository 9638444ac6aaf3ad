import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const cli = [process.execPath, resolve('dist/cli.js')];

export interface Row {
  work: string;
  result: string;
  /** Further columns, by their heading. */
  beside?: Record<string, string>;
  target: string;
  /** Absent for a figure that has no target. */
  met?: boolean;
}

/** `--short` only shows that a part works: its figures mean little. */
export function repeats(full: number): number {
  return process.argv.includes('--short') ? Math.ceil(full / 20) : full;
}

export function scratch(): string {
  return mkdtempSync(join(tmpdir(), 'bench-'));
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

/** A program's wall time. Exit code 1 is a linter's way to say that it found something. */
export function timed(
  [program = '', ...args]: string[],
  env: NodeJS.ProcessEnv = {},
): { ms: number; stdout: string; stderr: string } {
  const start = performance.now();
  const options = { encoding: 'utf8', maxBuffer: 2 ** 30, env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(program, args, options);
  const ms = performance.now() - start;
  if (status === 0 || (status === 1 && stdout)) return { ms, stdout, stderr };
  throw new Error(`${program} ${args.join(' ')} ended with ${status}: ${stderr}`);
}

/** Each one's median time. They take turns, so that a busy moment falls on all alike. */
export function race<Name extends string>(
  rounds: number,
  entrants: Record<Name, () => { ms: number }>,
): Record<Name, number> {
  const names = Object.keys(entrants) as Name[];
  const times = Array.from({ length: rounds }, () => names.map((name) => entrants[name]().ms));
  const medians = names.map((name, column) => [
    name,
    quantile(
      times.map((round) => round[column] ?? 0),
      0.5,
    ),
  ]);
  return Object.fromEntries(medians);
}
