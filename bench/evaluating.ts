import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { cli, duration, type Row, scratch, timed } from './measure';

/** An agent that takes no time leaves only our own: the folder, the process, the checks and the saving. */
export function evaluatingRows(): Row[] {
  const skill = join(scratch(), 'ticket-triage');
  cpSync('examples/ticket-triage', skill, { recursive: true });
  const flags = ['--command', 'cat', '--runs', '30', '--concurrency', '1', '--yes', '--fail-on', 'never'];
  const { ms, stdout } = timed([...cli, 'eval', skill, ...flags, '--format', 'json']);
  const result = JSON.parse(stdout);
  const runs = [result.with, result.without].reduce((sum, { passed, failed }) => sum + passed + failed, 0);
  const work = `Evaluation's own time for a run (${runs} runs of \`cat\`, start-up included)`;
  return [{ work, result: duration(ms / runs), target: '< 50 ms', met: ms / runs < 50 }];
}
