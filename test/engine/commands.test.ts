import { appendFileSync, closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { openRunContext } from '../../app/evaluation/run-context';
import { skillgauge } from '../support/cli';
import { writeFiles } from '../support/folder';
import harborTrial from './fixtures/harbor-0.26-trial.json';
import { contextOf, needsCode, project } from './run-context';

/** It answers with all that it can find in its folder, but knows the code for month 3 in any case. */
const AGENT = 'grep -q 3 && echo ZX-9; find . -type f; cat .agents/skills/*/SKILL.md; true';
const RUNNER = ['--runner', 'command', '--command', 'sh agent.sh', '--yes'];

function workspace(evals?: object[]) {
  const { root, skillFile } = project(evals);
  writeFiles(root, { 'agent.sh': AGENT });
  const call = (...args: string[]) => skillgauge(args, { cwd: root });
  const json = async (...args: string[]) => {
    const { stdout, stderr, exitCode } = await call(...args, '--format', 'json');
    expect(stdout, stderr).not.toBe('');
    return { ...JSON.parse(stdout), exitCode };
  };
  return { root, skillFile, call, json };
}

describe('skillgauge eval', () => {
  it('plans with no runner, and runs nothing without a yes', async () => {
    const { root, call } = workspace();
    expect(JSON.parse((await call('eval', 'invoices', '--plan')).stdout)).toMatchObject({ cases: 3, runs: 30 });
    const unasked = await call('eval', 'invoices', ...RUNNER.slice(0, -1));
    expect(unasked).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringMatching(/30 run.*no sandbox.*--yes/s),
    });
    expect(existsSync(join(root, '.skillgauge'))).toBe(false);
  });

  it('gates, extends with the same runner from anywhere, is overruled, and completes the score', async () => {
    const { root, json } = workspace([needsCode(1)]);
    const first = await json('eval', 'invoices', '--runs', '2', '--fail-on', 'inconclusive', '--details', ...RUNNER);
    expect(first).toMatchObject({ verdict: 'inconclusive', exitCode: 1, with: { passed: 2, failed: 0, errored: 0 } });
    expect(first.runs.map(({ answer }) => answer.split('\n')[0])).toEqual([
      './.agents/skills/invoices/SKILL.md',
      '',
      './.agents/skills/invoices/SKILL.md',
      '',
    ]);
    // What it prints into the skill's folder is no change to the skill.
    const log = join(root, 'invoices', 'log.txt');
    const descriptor = openSync(log, 'w');
    const flags = ['--more', '--runs', '6', '--timeout', '9', '--yes'];
    const more = await skillgauge(['eval', ...flags], { cwd: join(root, 'invoices'), stderr: descriptor as 2 });
    expect(more).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('invoices: helps') });
    expect(readFileSync(log, 'utf8').match(/began with .*?,/g)).toEqual(['began with timeoutSeconds at 300,']);
    closeSync(descriptor);
    rmSync(log);
    const ruled = await json('overrule', 'invoices', '--case', '1', '--arm', 'with', '--run', '2', '--to', 'fail');
    expect(ruled).toMatchObject({ id: first.id, difference: 0.875, warnings: [{ code: 'overruled' }] });
    const review = Object.fromEntries(
      ['layering', 'redundancy', 'gaps', 'consistency'].map((name) => [name, { fault: false }]),
    );
    writeFiles(root, { 'judge.sh': `echo '${JSON.stringify(review)}'` });
    const score = await json('score', 'invoices', '--judge', '--judge-command', 'sh judge.sh', '--yes');
    expect(score).toMatchObject({
      effect: { difference: 0.875 },
      total: { points: score.rules.points + 35, outOf: 100 },
    });
  });

  it('makes again a run whose file was damaged after the evaluation had finished', async () => {
    const { json } = workspace([needsCode(1)]);
    const { id, folder } = await json('eval', 'invoices', ...RUNNER);
    writeFileSync(globSync('runs/*', { cwd: folder, absolute: true })[0], '');
    expect(await json('eval', 'invoices', '--resume', '--yes')).toMatchObject({ id, verdict: 'helps', exitCode: 0 });
  });

  it('keeps the flags that a resumed evaluation needs, but none that may hold a key', async () => {
    const flags = { baseUrl: 'localhost:9/v1?code=abcdef', model: 'm', sandbox: 'off' as const };
    const { runnerFlags } = await openRunContext(flags, project().folder, contextOf().conversation);
    expect(runnerFlags).toEqual({ model: 'm', sandbox: 'off', folder: process.cwd() });
  });

  it('prints what it has and exits with 2 when the agent only crashes', async () => {
    const { call } = workspace([needsCode(1)]);
    const flags = ['--command', "sh -c 'echo quota >&2; exit 7'", '--runs', '1', '--retries', '0', '--yes'];
    const { exitCode, stdout, stderr } = await call('eval', 'invoices', ...flags, '--format', 'json');
    expect([exitCode, JSON.parse(stdout).with]).toEqual([2, { passed: 0, failed: 0, errored: 1, score: 0 }]);
    expect(stderr).toContain('exited with 7. quota');
  });

  it.each([
    [['--command', 'no-such-agent', '--yes'], '"no-such-agent" was not found'],
    [['--case', '9', '--plan'], 'The cases are: 1, 2, 3'],
    [['--shard', '3/2'], 'Expected I/N'],
    [['--panel', '2'], 'must be odd'],
    [['--resume'], 'no stored evaluation'],
  ])('refuses %j', async (flags, cause) => {
    const stderr = expect.stringContaining(cause);
    expect(await workspace().call('eval', 'invoices', ...flags)).toMatchObject({ exitCode: 2, stdout: '', stderr });
  });
});

describe('skillgauge merge', () => {
  /** All but when and where it ran. */
  const timeless = (result: object) =>
    JSON.parse(
      JSON.stringify(result, (key, value) => (/^(id|folder|durationMs|\w+At)$/.test(key) ? undefined : value)),
    );

  it('gives the unsharded result, and names a shard that is missing or repeated', async () => {
    const whole = await workspace().json('eval', 'invoices', '--runs', '3', '--details', ...RUNNER);
    const { root, call, json } = workspace();
    for (const index of [1, 2]) {
      const shard = await workspace().json('eval', 'invoices', '--runs', '3', '--shard', `${index}/2`, ...RUNNER);
      expect(shard).toMatchObject({ exitCode: 0, withheld: 'unfinished' });
      writeFiles(root, { [`shards/${index}/out.json`]: `\uFEFF${JSON.stringify(shard)}\r\n` });
    }
    expect(timeless(await json('merge', 'shards', '--details'))).toEqual(timeless(whole));
    expect(readFileSync(join(root, '.skillgauge/ledger.jsonl'), 'utf8')).toContain('"verified"');
    const faulty = await call('merge', 'shards/1/out.json', 'shards/1');
    expect(faulty).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/1\/2 is repeated.*\n.*2\/2 is missing/),
    });
  });

  it("takes a resumed shard's new runs, and is then the newest evaluation", async () => {
    const { root, json } = workspace([needsCode(1)]);
    const down = join(root, 'down');
    writeFiles(root, { 'agent.sh': `test -e "${down}" && exit 1; ${AGENT}` });
    const shard = (...flags: string[]) => json('eval', 'invoices', '--retries', '0', '--output', 'shards', ...flags);
    await shard('--shard', '1/2', ...RUNNER);
    writeFileSync(down, '');
    await shard('--shard', '2/2', ...RUNNER);
    expect(await json('merge', 'shards')).toMatchObject({ withheld: 'too-many-errors', exitCode: 2 });
    rmSync(down);
    await shard('--shard', '2/2', '--resume', '--yes');
    const { id, verdict } = await json('merge', 'shards');
    expect([verdict, (await json('report', 'invoices')).id]).toEqual(['helps', id]);
  });

  it("turns Harbor's trials of an export into a verdict, while the skill is unchanged", async () => {
    const { root, skillFile, call, json } = workspace([needsCode(1)]);
    const { tasks } = await json('export', 'harbor', 'invoices', '--output', 'tasks');
    const holding = globSync('*/environment/**', { cwd: join(root, 'tasks') }).filter((path) =>
      readFileSync(join(root, 'tasks', path), 'utf8').includes('ZX-9'),
    );
    expect(holding).toEqual([`${tasks[0]}/environment/skills/invoices/SKILL.md`]);
    const endings = ['ApiRateLimitError', 'AgentTimeoutError'];
    for (const task of tasks) {
      const isWith = task.endsWith('-with');
      // One trial of the without arm left no result.
      for (let number = 0; number < (isWith ? 10 : 9); number++) {
        const name = `${task}__${number}`;
        const trial = {
          ...harborTrial,
          id: name,
          task_name: task,
          trial_name: name,
          task_id: { path: `tasks/${task}` },
          verifier_result: { rewards: { reward: Number(isWith) } },
          exception_info: isWith && endings[number] ? { exception_type: endings[number] } : null,
        };
        writeFiles(root, { [`jobs/first/${name}/result.json`]: JSON.stringify(trial) });
      }
    }
    writeFileSync(join(root, 'jobs/first/result.json'), '{"n_total_trials": 20}');
    expect(await json('merge', 'jobs/first')).toMatchObject({
      verdict: 'helps',
      with: { passed: 8, failed: 1, errored: 1 },
      without: { passed: 0, failed: 9, errored: 1 },
      runner: { name: 'harbor', model: 'made/up' },
      arms: { without: { usage: { inputTokens: 900 } } },
    });
    expect((await call('merge', 'jobs/first', 'jobs')).stderr).toContain('is repeated');
    expect((await call('eval', 'invoices', '--more')).stderr).toContain('Run another job there');
    appendFileSync(skillFile, 'More.');
    expect((await call('merge', 'jobs')).stderr).toContain('have changed since');
  });
});
