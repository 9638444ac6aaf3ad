import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { entriesOf } from '../../library/ledger/entries';
import { readLedger } from '../../library/ledger/file';
import { cliPath } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { seeded } from '../support/seeded';
import { better, checkoutOf, commitsOn, original, projectFiles, SKILL, textOn } from './project';

const KILLS = Number(process.env.KILLS ?? 3);
/** The baseline, the round, the kept text with most of its baseline reused, and the regression run. */
const RUNS = 24 + 12 + 16 + 24;
const AT_ONCE = 2;

/** What comes just before each kind of step; the first stands for the setting up. */
const CUES = [
  /^/,
  /Runner:/,
  /\[\d\d\//,
  /architecture|teacher/,
  /editor works/,
  /old and the new/,
  /verified gain/,
  /Regression/,
];

function storedRuns(root: string) {
  const store = join(root, '.skillgauge/runs');
  const files = existsSync(store) ? readdirSync(store, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((file) => /-with(out)?-\d+\.json$/.test(file))
    .map((file) => readFileSync(join(store, file), 'utf8'));
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Plays one loop to its end, killing it at up to `most` moments on the way. Gives the number of kills. */
async function playThroughKills(random: () => number, most: number) {
  const root = repositoryWith(projectFiles());
  const scratch = folderWith({ 'body.md': better, 'runs.log': '' });
  writeFiles(root, { [SKILL]: `${original}Not saved anywhere else.\n`, 'skills/sums/rates.md': 'Untracked.' });
  const before = checkoutOf(root);
  const program = (name: string, file: string) => `sh "${resolve('test/improvement', name)}" "${join(scratch, file)}"`;
  const args = ['--command', program('agent.sh', 'runs.log'), '--judge-command', program('adviser.sh', 'body.md')];
  args.push('--runs', '3', '--rounds', '1', '--panel', '1', '--yes', '--format', 'json');
  const loops = join(root, '.skillgauge/runs/improvements');
  const hasLoop = () => existsSync(loops) && readdirSync(loops).some((id) => existsSync(join(loops, id, 'loop.json')));

  const cues = Array.from({ length: most }, () => Math.floor(random() * CUES.length)).sort();
  for (let kills = 0; ; kills++) {
    const finished = storedRuns(root);
    const child = spawn(process.execPath, [cliPath, 'improve', SKILL, ...args, ...(hasLoop() ? ['--resume'] : [])], {
      cwd: root,
      detached: true,
      env: { ...process.env, TMPDIR: scratch },
    });
    // With its group, git dies in mid-command too.
    const [target, delay] = [random() < 0.5 ? -Number(child.pid) : Number(child.pid), random() ** 2 * 700];
    let [said, timer]: [string, NodeJS.Timeout?] = [''];
    const kill = () => child.exitCode === null && process.kill(target, 'SIGKILL');
    const hear = (chunk: string) => {
      said += chunk;
      if (kills < most && CUES[cues[kills]].test(said)) timer ??= setTimeout(kill, delay);
    };
    child.stderr.on('data', hear);
    // The history is first written just before git is asked for a worktree.
    const watcher = setInterval(() => hasLoop() && hear(''), 10);
    const [output, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    clearTimeout(timer);
    clearInterval(watcher);
    expect(storedRuns(root)).toEqual(expect.arrayContaining(finished));
    expect({ ...checkoutOf(root), worktrees: '' }).toEqual({ ...before, worktrees: '' });
    if (signal) continue;

    expect(code, said).toBe(0);
    const card = JSON.parse(output);
    expect(card).toMatchObject({ rounds: [{ decision: 'kept' }], regression: { evidence: { verdict: 'helps' } } });
    expect([commitsOn(root, card.branch), textOn(root, card.branch)]).toEqual([1, better]);
    expect(gitIn(root, 'branch', '--list', 'skillgauge/*').trim()).toBe(card.branch);
    expect(checkoutOf(root)).toEqual(before);
    expect(entriesOf(readLedger(root)).filter(({ state }) => state === 'predicted')).toEqual([]);
    const agents = readFileSync(join(scratch, 'runs.log'), 'utf8').trim().split('\n').map(Number);
    expect(agents.length).toBeLessThanOrEqual(RUNS + kills * AT_ONCE);
    await expect.poll(() => agents.slice(-AT_ONCE).filter(isRunning), { timeout: 60_000 }).toEqual([]);
    gitIn(root, 'fsck', '--no-dangling');
    return kills;
  }
}

test(`a loop killed at ${KILLS} random moments loses no run and ends in one commit`, {
  timeout: KILLS * 120_000,
}, async () => {
  const random = seeded(7);
  for (let left = KILLS; left > 0; ) left -= await playThroughKills(random, Math.min(left, 10));
});
