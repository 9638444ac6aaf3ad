import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { execute } from '../../evaluation/engine/execute';
import { prepare, prepareResume } from '../../evaluation/engine/prepare';
import { confirmPlan, describePlan } from '../../evaluation/planning/confirm';
import { compareEvaluations } from '../../evaluation/results/compare-evaluations';
import { effectPoints } from '../../evaluation/results/score';
import { summarize } from '../../evaluation/results/summarize';
import { pauseAfter } from '../../evaluation/running/run-case';
import { withLock } from '../../evaluation/store/lock';
import { evaluationFolder, listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { UserError } from '../../workspace/user-error';
import { folderWith } from '../support/folder';
import { codes, contextOf, crash, knowsWithSkill, needsCode, project, SKILL } from './run-context';

const one = [needsCode(1)];

async function again(skill: ReturnType<typeof project>, context = contextOf(), more = 0) {
  const stored = loadEvaluation(skill.root, listEvaluations(skill.root)[0].id);
  return summarize(await execute(prepareResume(skill.design(), stored, context, more), context));
}

describe('an evaluation', () => {
  it('interleaves the arms in fresh folders, and removes them', async () => {
    const context = contextOf(
      (request) => {
        expect(readdirSync(request.folder)).toEqual(['may.csv']);
        expect(readdirSync(dirname(request.folder))).toHaveLength(1);
        writeFileSync(join(request.folder, 'out.txt'), 'made');
        return knowsWithSkill(request);
      },
      { concurrency: 1 },
    );
    const skill = project([{ ...needsCode(1), files: ['evals/files/may.csv'] }], { 'evals/files/may.csv': '1' });
    const { result, runs, evaluation } = await skill.run(context, { runsPerCase: 5 });
    expect(context.requests.map(({ skillFolder }) => (skillFolder ? 'S' : '-')).join('')).toBe('S--SS--SS-');
    expect(context.requests.filter(({ folder }) => existsSync(folder))).toEqual([]);
    expect(runs[0].files).toEqual([{ path: 'out.txt', bytes: 4, text: 'made', kept: expect.any(String) }]);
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
    await project().run(contextOf(agent, { concurrency: 3 }));
    expect(most).toBe(3);
  });

  it('gives every run the skill as it was at the start', async () => {
    const skill = project(one);
    const context = contextOf(({ skillFolder }) => {
      appendFileSync(skill.skillFile, 'Edited.');
      return skillFolder ? readFileSync(join(skillFolder, 'SKILL.md'), 'utf8') : '';
    });
    const { runs } = await skill.run(context);
    expect(runs.filter(({ arm }) => arm === 'with').map(({ answer }) => answer)).toEqual([SKILL, SKILL, SKILL]);
  });

  it('sets one text against another', async () => {
    const context = contextOf(({ skillFolder }) => readFileSync(join(skillFolder, 'SKILL.md'), 'utf8'));
    const experiment = { kind: 'edit', candidate: SKILL.replace('ZX-9', 'QQ-1'), current: SKILL } as const;
    expect((await project().run(context, { experiment })).result).toMatchObject({ verdict: 'hurts', difference: -1 });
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
    const context = contextOf(() => ({ ...(calls++ === 0 && crash()), usage: { inputTokens: 5 } }), {
      retries: 1,
      concurrency: 1,
    });
    const { runs } = await project(one).run(context, { runsPerCase: 1 });
    expect(runs[0]).toMatchObject({ outcome: 'failed', attempts: 2, usage: { inputTokens: 10 } });
    expect(new Set(context.requests.map(({ folder }) => folder)).size).toBe(3);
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
    const context = contextOf((request) => (!request.skillFolder && left-- > 0 ? crash() : knowsWithSkill(request)));
    const { result } = await project(one).run(context, { runsPerCase: 10 });
    expect(result).toMatchObject({ withheld, verdict, without: { passed: 0, failed: 10 - errors, errored: errors } });
    expect(result.interval[0] > 0).toBe(verdict === 'helps');
    expect(result.warnings.at(-1).message).toContain(`${errors}× HTTP 429`);
  });

  it('is tried again on resuming, where it cost the verdict', async () => {
    const skill = project();
    await skill.run(contextOf(({ skillFolder }) => (skillFolder ? crash() : '')));
    const context = contextOf();
    expect((await again(skill, context)).verdict).toBe('helps');
    expect(context.requests).toHaveLength(9);
  });

  it('is tried again on resuming an evaluation that was cut short', async () => {
    const skill = project();
    const { evaluation } = await skill.run(contextOf(({ skillFolder }) => (skillFolder ? crash() : '')));
    const cutShort = { ...evaluation, state: 'running', runs: evaluation.runs.filter(({ number }) => number === 1) };
    const { runs } = prepareResume(skill.design(), cutShort, contextOf()).evaluation;
    expect(runs.map(({ arm }) => arm)).toEqual(['without', 'without', 'without']);
  });

  it('stops everything when it is fatal', async () => {
    const context = contextOf(() => crash(true), { retries: 2 });
    await expect(project().run(context)).rejects.toThrow('HTTP 429');
    expect(context.requests.length).toBeLessThanOrEqual(2);
  });

  it('is not an agent that ran out of turns, or one that peeked', async () => {
    const context = contextOf(({ skillFolder }) => ({
      answer: 'ZX-9',
      end: skillFolder ? { kind: 'exhausted', limit: 'turns' } : { kind: 'contaminated', evidence: 'cat SKILL.md' },
    }));
    const { result } = await project(one).run(context);
    expect(result).toMatchObject({ with: { failed: 3 }, without: { errored: 3 }, arms: { without: { discarded: 3 } } });
    expect(result.warnings.map(({ message }) => message).join()).toMatch(/cat SKILL.md.*ran out of turns/);
  });
});

describe('spending', () => {
  const costly = (request) => ({ answer: request.skillFolder ? 'ZX-9' : '', usage: { inputTokens: 100, costUsd: 1 } });

  it('needs a yes, and stays under the cap on runs', async () => {
    const [skill, context] = [project(), contextOf()];
    await expect(confirmPlan(prepare(skill.design(), context).plan, context)).rejects.toThrow('Nothing was run');
    await expect(skill.run(contextOf(undefined, { maxRuns: 17 }))).rejects.toThrow('18 runs, and the cap is 17');
    expect(existsSync(join(skill.root, '.skillgauge'))).toBe(false);
  });

  it('stops at the cap on cost with no verdict, estimates from those runs, and goes on', async () => {
    const skill = project();
    const { result } = await skill.run(contextOf(costly, { maxCostUsd: 14, concurrency: 1 }));
    expect(result).toMatchObject({
      stoppedBy: 'cost',
      withheld: 'unfinished',
      arms: { with: { usage: { costUsd: 7 } } },
    });
    expect(prepare(skill.design(), contextOf()).plan).toMatchObject({
      runs: 18,
      estimate: { costUsd: 18, tokens: 1800 },
    });
    const context = contextOf();
    expect((await again(skill, context)).verdict).toBe('helps');
    expect(context.requests).toHaveLength(4);
  });

  it('refuses a cap on cost that it cannot keep', async () => {
    const context = contextOf(() => ({ usage: { inputTokens: 9 } }), { maxCostUsd: 1, concurrency: 1 });
    await expect(project().run(context)).rejects.toMatchObject({ remedy: { code: 'give-prices', of: 'runner' } });
    expect(context.requests).toHaveLength(1);
  });

  it('refuses a runner or a judge with no prices under a cap on cost before any run', async () => {
    const context = contextOf(undefined, { maxCostUsd: 1 }, () => '');
    context.judge.isUnpriced = true;
    const confirm = (evals?: object[]) => confirmPlan(prepare(project(evals).design(), context).plan, context, true);
    await expect(confirm([{ prompt: 'Go.' }])).rejects.toMatchObject({ remedy: { code: 'give-prices', of: 'judge' } });
    await expect(confirm()).resolves.toBeUndefined();
    context.runner.isUnpriced = true;
    await expect(confirm()).rejects.toMatchObject({ remedy: { code: 'give-prices', of: 'runner' } });
  });

  it("estimates the requests to the editor's model", async () => {
    const call = { type: 'tool', name: 'bash', input: '', output: '', failed: false };
    const [skill, context] = [project(), contextOf(() => ({ transcript: [call] }), { maxTurns: 10 })];
    context.runner.identity = { name: 'vscode', model: 'scripted' };
    const plan = () => prepare(skill.design({ fresh: true }), context).plan;
    expect(plan().requests).toEqual({ about: 18 * 4, most: 180 });
    await skill.run(context);
    expect(describePlan(plan())).toContain('about 36, or up to 180');
  });

  it('ends the runs in hand at the cap on time, and counts none as failed', async () => {
    const hang = async ({ signal }) => {
      if (!signal.aborted) await once(signal, 'abort');
      throw signal.reason;
    };
    const { result, runs } = await project().run(contextOf(hang, { maxMinutes: 0.001 }));
    expect([result.stoppedBy, runs]).toEqual(['time', []]);
  });
});

describe('resuming', () => {
  async function cancelled() {
    const skill = project();
    const context = contextOf(
      (request) => {
        if (context.requests.length === 6) context.cancel.abort(new UserError('Cancelled.'));
        request.signal.throwIfAborted();
        return knowsWithSkill(request);
      },
      { concurrency: 1 },
    );
    await expect(skill.run(context)).rejects.toThrow('Cancelled.');
    return skill;
  }

  it('repeats only a run whose file is damaged', async () => {
    const skill = await cancelled();
    const runs = join(evaluationFolder(skill.root, listEvaluations(skill.root)[0].id), 'runs');
    writeFileSync(join(runs, readdirSync(runs)[0]), '{"caseId');
    const context = contextOf();
    expect(await again(skill, context)).toMatchObject({
      verdict: 'helps',
      with: { passed: 9 },
      without: { failed: 9 },
    });
    expect(context.requests).toHaveLength(14);
  });

  it('names what has changed, and a process that is still at it', async () => {
    const skill = await cancelled();
    const other = contextOf();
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
      const claim = () => withLock(folder, async () => 'mine');
      await expect(claim()).rejects.toThrow('still going on');
      process.kill(pid, 'SIGKILL');
      expect(await vi.waitFor(claim, 10_000)).toBe('mine');
    },
  );
});

it("names one cause of error once, whatever each run's folder was called", async () => {
  const lost = ({ folder }) => ({ end: { kind: 'error' as const, message: `No ${folder}/agent.mjs`, fatal: false } });
  const { result } = await project(one).run(contextOf(lost));
  expect(result.warnings.at(-1).message).toMatch(/: 6× No \.\/agent\.mjs$/);
});

describe('a baseline', () => {
  it('is reused after an edit, for the cases that are unchanged', async () => {
    const skill = project();
    const first = await skill.run(contextOf(() => ''));
    appendFileSync(skill.skillFile, 'More.');
    const evals = [needsCode(1), needsCode(2), { ...needsCode(3), prompt: 'Another task.' }];
    writeFileSync(join(skill.folder, 'evals/evals.json'), JSON.stringify({ evals }));
    const context = contextOf();
    const { result, evaluation } = await skill.run(context);
    expect([context.requests.length, result.arms.without.reused, result.verdict]).toEqual([14, 4, 'helps']);
    expect(codes(result.warnings)).toEqual(['reused']);
    expect(compareEvaluations(first.evaluation, evaluation)).toMatchObject({
      changed: ['skill', 'cases'],
      change: { verdict: 'helps', cases: ['1', '2'] },
    });
  });

  it('is made again where the agent has drifted by less than the margin', async () => {
    const checks = [...'ABCDE'].map((letter) => ({ type: 'contains', value: `${letter}9` }));
    const skill = project([1, 2, 3, 4, 5, 6].map((id) => ({ ...needsCode(id), checks })));
    await skill.run(
      contextOf(() => 'A9'),
      { runsPerCase: 5 },
    );
    const drifted = contextOf(({ prompt }) => (/[12]/.test(prompt) ? 'A9 B9' : 'A9'));
    const { result } = await skill.run(drifted, { runsPerCase: 5 });
    expect(result).toMatchObject({ difference: 0, arms: { without: { reused: 0 } } });
  });

  it('is made again only within the cap on runs', async () => {
    const skill = project();
    await skill.run(contextOf());
    const changed = contextOf(() => 'ZX-9', { maxRuns: 12 });
    await expect(skill.run(changed)).rejects.toThrow('18 runs, and the cap is 12');
    expect(changed.requests).toHaveLength(12);
    expect(
      await again(
        skill,
        contextOf(() => 'ZX-9'),
        0,
      ),
    ).toMatchObject({ difference: 0, without: { passed: 9 } });
  });

  it('is not reused for another model, another limit, an edited check script, or when asked not to', async () => {
    const script = { 'evals/verify.sh': 'exit 0', 'evals/expected.txt': '1' };
    const skill = project([{ id: 1, prompt: 'Go.', checks: [{ type: 'command', run: 'sh verify.sh' }] }], script);
    await skill.run(contextOf(), { runsPerCase: 2 });
    const reused = (context = contextOf(), fresh = false) => prepare(skill.design({ fresh }), context).plan.reused;
    const other = contextOf();
    other.runner.identity.model = 'another';
    expect([reused(), reused(other), reused(contextOf(undefined, { maxTurns: 2 })), reused(undefined, true)]).toEqual([
      1, 0, 0, 0,
    ]);
    writeFileSync(join(skill.folder, 'evals/expected.txt'), '2');
    expect(reused()).toBe(0);
  });
});

describe('running more', () => {
  it('keeps the runs, and ends with a verdict', async () => {
    const skill = project(one);
    const { result } = await skill.run(contextOf());
    expect(result).toMatchObject({ verdict: 'inconclusive', more: { settles: true } });
    const context = contextOf();
    expect(await again(skill, context, result.more.runsPerCase)).toMatchObject({ verdict: 'helps', look: 2 });
    expect(context.requests).toHaveLength(result.more.runs);
    await expect(again(skill, context, 1)).rejects.toThrow('settled');
  });

  it('has five analyses, and a new evaluation says that they were taken', async () => {
    const [skill, context] = [project(one), contextOf(() => '')];
    await skill.run(context, { runsPerCase: 1 });
    for (const look of [2, 3, 4, 5]) expect((await again(skill, context, 1)).look).toBe(look);
    await expect(again(skill, context, 1)).rejects.toThrow('its 5 analyses');
    expect(codes((await skill.run(context)).result.warnings)).toContain('repeated-look');
  });

  it('counts the evaluations that were made since it began', async () => {
    const [skill, context] = [project(one), contextOf(() => '')];
    const { evaluation } = await skill.run(context, { runsPerCase: 1 });
    await skill.run(context);
    expect(prepareResume(skill.design(), evaluation, context, 1).evaluation.earlierMisses).toBe(1);
  });
});

describe('why it did not help', () => {
  const delivered = (delivery, answer = '') =>
    contextOf(({ skillFolder }) => ({ answer, delivery: skillFolder ? delivery : 'not-triggered' }));
  const lax = [{ id: 1, prompt: 'Go.', checks: [{ type: 'not-contains', value: 'NaN' }] }];

  it.each([
    [['never-triggered'], one, delivered('not-triggered')],
    [['not-followed', 'both-fail'], one, delivered('triggered')],
    [['both-fail'], one, delivered('unknown')],
    [[], one, contextOf(() => ({ end: { kind: 'exhausted', limit: 'turns' }, delivery: 'unknown' }))],
    [['too-easy'], one, delivered('triggered', 'ZX-9')],
    [['passes-empty', 'too-easy'], lax, delivered('unknown')],
    [[], undefined, contextOf()],
  ])('is %j', async (expected, evals, context) => {
    expect(codes((await project(evals).run(context)).result.diagnoses)).toEqual(expected);
  });
});
