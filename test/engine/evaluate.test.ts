import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { pauseAfter } from '../../evaluation/attempt';
import { whileClaimed } from '../../evaluation/claim';
import { compareEvaluations } from '../../evaluation/compare-evaluations';
import { execute } from '../../evaluation/evaluate';
import { confirmPlan } from '../../evaluation/plan';
import { prepare, prepareAgain } from '../../evaluation/prepare';
import { effectPoints } from '../../evaluation/score';
import { evaluationFolder, listEvaluations, loadEvaluation } from '../../evaluation/store';
import { summarize } from '../../evaluation/summarize';
import { Refusal } from '../../workspace/refusal';
import { folderWith } from '../support/folder';
import { benchOf, codes, crash, knowsWithSkill, needsCode, project, SKILL } from './bench';

const one = [needsCode(1)];

async function again(skill: ReturnType<typeof project>, bench = benchOf(), more = 0) {
  const stored = loadEvaluation(skill.root, listEvaluations(skill.root)[0].id);
  return summarize(await execute(prepareAgain(skill.design(), stored, bench, more), bench));
}

describe('an evaluation', () => {
  it('interleaves the arms in fresh folders, and removes them', async () => {
    const bench = benchOf(
      (request) => {
        expect(readdirSync(request.folder)).toEqual(['may.csv']);
        expect(readdirSync(dirname(request.folder))).toHaveLength(1);
        writeFileSync(join(request.folder, 'out.txt'), 'made');
        return knowsWithSkill(request);
      },
      { concurrency: 1 },
    );
    const skill = project([{ ...needsCode(1), files: ['evals/files/may.csv'] }], { 'evals/files/may.csv': '1' });
    const { result, runs, evaluation } = await skill.run(bench, { runsPerCase: 5 });
    expect(bench.requests.map(({ skillFolder }) => (skillFolder ? 'S' : '-')).join('')).toBe('S--SS--SS-');
    expect(bench.requests.filter(({ folder }) => existsSync(folder))).toEqual([]);
    expect(runs[0].files).toEqual([{ path: 'out.txt', bytes: 4, text: 'made' }]);
    expect(result).toMatchObject({ verdict: 'helps', difference: 1, effectScore: { points: 23, outOf: 23 } });
    expect(loadEvaluation(skill.root, evaluation.id)).toEqual(evaluation);
  });

  it('has no more runs going than it may', async () => {
    let [going, most] = [0, 0];
    const full = deferred();
    const agent = async () => {
      most = Math.max(most, ++going);
      if (going === 3) full.resolve(undefined);
      await full.promise;
      await nextTurn();
      going--;
      return '';
    };
    await project().run(benchOf(agent, { concurrency: 3 }));
    expect(most).toBe(3);
  });

  it('gives every run the skill as it was at the start', async () => {
    const skill = project(one);
    const bench = benchOf(({ skillFolder }) => {
      appendFileSync(skill.skillFile, 'Edited.');
      return skillFolder ? readFileSync(join(skillFolder, 'SKILL.md'), 'utf8') : '';
    });
    const { runs } = await skill.run(bench);
    expect(runs.filter(({ arm }) => arm === 'with').map(({ answer }) => answer)).toEqual([SKILL, SKILL, SKILL]);
  });

  it('sets one text against another', async () => {
    const bench = benchOf(({ skillFolder }) => readFileSync(join(skillFolder, 'SKILL.md'), 'utf8'));
    const contrast = { kind: 'edit', candidate: SKILL.replace('ZX-9', 'QQ-1'), current: SKILL } as const;
    expect((await project().run(bench, { contrast })).result).toMatchObject({ verdict: 'hurts', difference: -1 });
  });

  it.each([
    ['helps', 0.25, 11.5],
    ['helps', 0.9, 23],
    ['inconclusive', 0.4, 0],
    ['hurts', -0.4, 0],
  ] as const)('turns %s by %f into %f points', (verdict, difference, points) => {
    expect(effectPoints({ verdict, difference }).points).toBe(points);
  });
});

function deferred() {
  let resolve: (value: unknown) => void;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

describe('an error', () => {
  it('is retried in a new folder, and its tokens count', async () => {
    let calls = 0;
    const bench = benchOf(() => ({ ...(calls++ === 0 && crash()), usage: { inputTokens: 5 } }), {
      retries: 1,
      concurrency: 1,
    });
    const { runs } = await project(one).run(bench, { runsPerCase: 1 });
    expect(runs[0]).toMatchObject({ outcome: 'failed', attempts: 2, usage: { inputTokens: 10 } });
    expect(new Set(bench.requests.map(({ folder }) => folder)).size).toBe(3);
  });

  it('is waited out for longer each time, or for as long as the server asks', () => {
    expect(pauseAfter(2)).toBeGreaterThan(pauseAfter(1));
    expect([pauseAfter(1, 30_000), pauseAfter(1, 1e9)]).toEqual([30_000, 120_000]);
  });

  it.each([
    [3, undefined, 'helps'],
    [4, 'too-many-errors', 'inconclusive'],
  ])('is counted apart: %i in 10', async (errors, withheld, verdict) => {
    let left = errors;
    const bench = benchOf((request) => (!request.skillFolder && left-- > 0 ? crash() : knowsWithSkill(request)));
    const { result } = await project(one).run(bench, { runsPerCase: 10 });
    expect(result).toMatchObject({ withheld, verdict, without: { passed: 0, failed: 10 - errors, errored: errors } });
    expect(result.interval[0] > 0).toBe(verdict === 'helps');
    expect(result.warnings.at(-1).message).toContain(`${errors}× HTTP 429`);
  });

  it('is tried again on resuming, where it cost the verdict', async () => {
    const skill = project();
    await skill.run(benchOf(({ skillFolder }) => (skillFolder ? crash() : '')));
    const bench = benchOf();
    expect((await again(skill, bench)).verdict).toBe('helps');
    expect(bench.requests).toHaveLength(9);
  });

  it('stops everything when it is fatal', async () => {
    const bench = benchOf(() => crash(true), { retries: 2 });
    await expect(project().run(bench)).rejects.toThrow('HTTP 429');
    expect(bench.requests.length).toBeLessThanOrEqual(2);
  });

  it('is not an agent that ran out of turns, or one that peeked', async () => {
    const bench = benchOf(({ skillFolder }) => ({
      answer: 'ZX-9',
      end: skillFolder ? { kind: 'exhausted', limit: 'turns' } : { kind: 'contaminated', evidence: 'cat SKILL.md' },
    }));
    const { result } = await project(one).run(bench);
    expect(result).toMatchObject({ with: { failed: 3 }, without: { errored: 3 }, arms: { without: { discarded: 3 } } });
    expect(result.warnings.map(({ message }) => message).join()).toMatch(/cat SKILL.md.*ran out of turns/);
  });
});

describe('spending', () => {
  const costly = (request) => ({ answer: request.skillFolder ? 'ZX-9' : '', usage: { inputTokens: 100, costUsd: 1 } });

  it('needs a yes, and stays under the cap on runs', async () => {
    const [skill, bench] = [project(), benchOf()];
    await expect(confirmPlan(prepare(skill.design(), bench).plan, bench)).rejects.toThrow('Nothing was run');
    await expect(skill.run(benchOf(undefined, { maxRuns: 17 }))).rejects.toThrow('18 runs, and the cap is 17');
    expect(existsSync(join(skill.root, '.skillgauge'))).toBe(false);
  });

  it('stops at the cap on cost with no verdict, estimates from those runs, and goes on', async () => {
    const skill = project();
    const { result } = await skill.run(benchOf(costly, { maxCostUsd: 14, concurrency: 1 }));
    expect(result).toMatchObject({
      stoppedBy: 'cost',
      withheld: 'unfinished',
      arms: { with: { usage: { costUsd: 7 } } },
    });
    expect(prepare(skill.design(), benchOf()).plan).toMatchObject({
      runs: 18,
      estimate: { costUsd: 18, tokens: 1800 },
    });
    const bench = benchOf();
    expect((await again(skill, bench)).verdict).toBe('helps');
    expect(bench.requests).toHaveLength(4);
  });

  it('refuses a cap on cost that it cannot keep', async () => {
    const bench = benchOf(() => ({ usage: { inputTokens: 9 } }), { maxCostUsd: 1, concurrency: 1 });
    await expect(project().run(bench)).rejects.toThrow('--input-price');
    expect(bench.requests).toHaveLength(1);
  });

  it('ends the runs in hand at the cap on time, and counts none as failed', async () => {
    const hang = async ({ signal }) => {
      if (!signal.aborted) await once(signal, 'abort');
      throw signal.reason;
    };
    const { result, runs } = await project().run(benchOf(hang, { maxMinutes: 0.001 }));
    expect([result.stoppedBy, runs]).toEqual(['time', []]);
  });
});

describe('resuming', () => {
  async function cancelled() {
    const skill = project();
    const bench = benchOf(
      (request) => {
        if (bench.requests.length === 6) bench.cancel.abort(new Refusal('Cancelled.'));
        request.signal.throwIfAborted();
        return knowsWithSkill(request);
      },
      { concurrency: 1 },
    );
    await expect(skill.run(bench)).rejects.toThrow('Cancelled.');
    return skill;
  }

  it('repeats only a run whose file is damaged', async () => {
    const skill = await cancelled();
    const runs = join(evaluationFolder(skill.root, listEvaluations(skill.root)[0].id), 'runs');
    writeFileSync(join(runs, readdirSync(runs)[0]), '{"caseId');
    const bench = benchOf();
    expect(await again(skill, bench)).toMatchObject({ verdict: 'helps', with: { passed: 9 }, without: { failed: 9 } });
    expect(bench.requests).toHaveLength(14);
  });

  it('names what has changed, and a process that is still at it', async () => {
    const skill = await cancelled();
    const other = benchOf();
    other.runner.identity.model = 'another';
    await expect(again(skill, other)).rejects.toThrow(/the runner.*another/);
    writeFileSync(join(evaluationFolder(skill.root, listEvaluations(skill.root)[0].id), 'pid'), String(process.ppid));
    await expect(again(skill)).rejects.toThrow('still going on');
    appendFileSync(skill.skillFile, 'More.');
    await expect(again(skill)).rejects.toThrow('since it began: the skill');
  });
});

describe('a claim', () => {
  it.runIf(process.platform === 'linux')(
    'is free once its holder is dead, though nobody has collected it',
    async () => {
      // `sleep` never waits for the child that the shell left to it.
      const parent = spawn('sh', ['-c', 'sleep 300 & echo $!; exec sleep 300'], { detached: true });
      onTestFinished(() => void process.kill(-parent.pid, 'SIGKILL'));
      const pid = Number(String((await once(parent.stdout, 'data'))[0]));
      const folder = folderWith({ pid: String(pid) });
      const claim = () => whileClaimed(folder, async () => 'mine');
      await expect(claim()).rejects.toThrow('still going on');
      process.kill(pid, 'SIGKILL');
      expect(await vi.waitFor(claim, 10_000)).toBe('mine');
    },
  );
});

it("names one cause of error once, whatever each run's folder was called", async () => {
  const lost = ({ folder }) => ({ end: { kind: 'error' as const, message: `No ${folder}/agent.mjs`, fatal: false } });
  const { result } = await project(one).run(benchOf(lost));
  expect(result.warnings.at(-1).message).toMatch(/: 6× No \.\/agent\.mjs$/);
});

describe('a baseline', () => {
  it('is reused after an edit, for the cases that are unchanged', async () => {
    const skill = project();
    const first = await skill.run(benchOf(() => ''));
    appendFileSync(skill.skillFile, 'More.');
    const evals = [needsCode(1), needsCode(2), { ...needsCode(3), prompt: 'Another task.' }];
    writeFileSync(join(skill.folder, 'evals/evals.json'), JSON.stringify({ evals }));
    const bench = benchOf();
    const { result, evaluation } = await skill.run(bench);
    expect([bench.requests.length, result.arms.without.reused, result.verdict]).toEqual([12, 6, 'helps']);
    expect(codes(result.warnings)).toEqual(['reused']);
    expect(compareEvaluations(first.evaluation, evaluation)).toMatchObject({
      changed: ['skill', 'cases'],
      change: { verdict: 'helps', cases: ['1', '2'] },
    });
  });

  it('is not reused for another model, another limit, an edited check script, or when asked not to', async () => {
    const script = { 'evals/verify.sh': 'exit 0', 'evals/expected.txt': '1' };
    const skill = project([{ id: 1, prompt: 'Go.', checks: [{ type: 'command', run: 'sh verify.sh' }] }], script);
    await skill.run(benchOf(), { runsPerCase: 1 });
    const reused = (bench = benchOf(), fresh = false) => prepare(skill.design({ fresh }), bench).plan.reused;
    const other = benchOf();
    other.runner.identity.model = 'another';
    expect([reused(), reused(other), reused(benchOf(undefined, { maxTurns: 2 })), reused(undefined, true)]).toEqual([
      1, 0, 0, 0,
    ]);
    writeFileSync(join(skill.folder, 'evals/expected.txt'), '2');
    expect(reused()).toBe(0);
  });
});

describe('running more', () => {
  it('keeps the runs, and ends with a verdict', async () => {
    const skill = project(one);
    const { result } = await skill.run(benchOf());
    expect(result).toMatchObject({ verdict: 'inconclusive', more: { settles: true } });
    const bench = benchOf();
    expect(await again(skill, bench, result.more.runsPerCase)).toMatchObject({ verdict: 'helps', look: 2 });
    expect(bench.requests).toHaveLength(result.more.runs);
    await expect(again(skill, bench, 1)).rejects.toThrow('settled');
  });

  it('has five looks, and a new evaluation says that they were taken', async () => {
    const [skill, bench] = [project(one), benchOf(() => '')];
    await skill.run(bench, { runsPerCase: 1 });
    for (const look of [2, 3, 4, 5]) expect((await again(skill, bench, 1)).look).toBe(look);
    await expect(again(skill, bench, 1)).rejects.toThrow('its 5 looks');
    expect(codes((await skill.run(bench)).result.warnings)).toContain('repeated-look');
  });
});

describe('why it did not help', () => {
  const delivered = (delivery, answer = '') =>
    benchOf(({ skillFolder }) => ({ answer, delivery: skillFolder ? delivery : 'not-triggered' }));
  const lax = [{ id: 1, prompt: 'Go.', checks: [{ type: 'not-contains', value: 'NaN' }] }];

  it.each([
    [['never-triggered'], one, delivered('not-triggered')],
    [['not-followed', 'both-fail'], one, delivered('triggered')],
    [['both-fail'], one, delivered('unknown')],
    [['too-easy'], one, delivered('triggered', 'ZX-9')],
    [['passes-empty', 'too-easy'], lax, delivered('unknown')],
    [[], undefined, benchOf()],
  ])('is %j', async (expected, evals, bench) => {
    expect(codes((await project(evals).run(bench)).result.diagnoses)).toEqual(expected);
  });
});
