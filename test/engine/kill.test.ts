import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import { seeded } from '../support/seeded';
import { needsCode, project } from './run-context';

// docs/scaling.md reports KILLS=100.
const KILLS = Number(process.env.KILLS ?? 2);
const RUNS_PER_CASE = 3;
const RUNS = 2 * 2 * RUNS_PER_CASE;

async function living(pids: string[]) {
  if (pids.length === 0) return [];
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', pids.join(',')], { reject: false });
  return stdout.split('\n').filter((state) => /^\s*[^Z\s]/.test(state));
}

const random = seeded(7);
const moments = Array.from({ length: KILLS }, () => [Math.floor(random() * (RUNS + 1)), Math.floor(random() * 60)]);

it.each(moments)('loses no run and leaves no child when killed at start %i and %i ms', async (starts, pauseMs) => {
  const { root } = project([1, 2].map(needsCode));
  const log = join(root, 'pids');
  // Each agent answers with its own id, and leaves a child that would outlast the test.
  const agent = `sleep 600 >/dev/null 2>&1 & echo $$ $! >> "${log}"; sleep 0.02; echo $$; cat .agents/skills/*/SKILL.md; true`;
  writeFileSync(join(root, 'agent.sh'), agent);
  writeFileSync(log, '');
  const started = () => readFileSync(log, 'utf8').split('\n').filter(Boolean);
  const options = { cwd: root, env: { TMPDIR: folderWith() } };
  const call = [
    'eval',
    'invoices',
    '--command',
    'sh agent.sh',
    '--runs',
    String(RUNS_PER_CASE),
    '--yes',
    '--format',
    'json',
  ];

  const victim = skillgauge(call, options);
  const isDue = () => listEvaluations(root).length > 0 && started().length >= starts;
  await expect.poll(isDue, { interval: 2, timeout: 120_000 }).toBe(true);
  await delay(pauseMs);
  victim.kill('SIGKILL');
  const { stderr } = await victim;
  await expect.poll(() => living(started().flatMap((line) => line.split(' '))), { timeout: 60_000 }).toEqual([]);

  const saved = loadEvaluation(root, listEvaluations(root)[0].id).runs;
  expect(saved.length).toBeGreaterThanOrEqual(stderr.match(/^\[\d+\//gm)?.length ?? 0);
  const before = started().length;
  const result = JSON.parse((await skillgauge([...call, '--resume', '--details'], options)).stdout);
  expect(result).toMatchObject({ verdict: 'helps', with: { passed: RUNS / 2 }, without: { failed: RUNS / 2 } });
  expect(result.runs).toEqual(expect.arrayContaining(saved));
  expect(started().length - before).toBe(RUNS - saved.length);
});
