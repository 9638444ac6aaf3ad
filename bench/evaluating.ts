import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { probeShell, whyNoSandbox } from '../evaluation/runners/shell/open';
import { cli, duration, quantile, type Row, scratch, timed } from './measure';

const SANDBOX_STARTS = 21;

/** A run of the built-in agent pays this once, at its first tool call. */
async function sandboxRow(folder: string): Promise<Row> {
  const work = `The sandbox's start and end, with one command (median of ${SANDBOX_STARTS})`;
  const unavailable = await whyNoSandbox(folder);
  if (unavailable) return { work, result: unavailable, target: '' };
  const times: number[] = [];
  while (times.length < SANDBOX_STARTS) {
    const start = performance.now();
    await probeShell({ kind: 'sandboxed', folder, hosts: [], variables: [] }, 'true');
    times.push(performance.now() - start);
  }
  return { work, result: duration(quantile(times, 0.5)), target: '' };
}

/** An agent that takes no time leaves only our own: the folder, the process, the checks and the saving. */
export async function evaluatingRows(): Promise<Row[]> {
  const skill = join(scratch(), 'ticket-triage');
  cpSync('examples/ticket-triage', skill, { recursive: true });
  const flags = ['--command', 'cat', '--runs', '30', '--concurrency', '1', '--yes', '--fail-on', 'never'];
  const { ms, stdout } = timed([...cli, 'eval', skill, ...flags, '--format', 'json']);
  const result = JSON.parse(stdout);
  const runs = [result.with, result.without].reduce((sum, { passed, failed }) => sum + passed + failed, 0);
  const work = `Evaluation's own time for a run (${runs} runs of \`cat\`, start-up included)`;
  return [{ work, result: duration(ms / runs), target: '< 50 ms', met: ms / runs < 50 }, await sandboxRow(skill)];
}
