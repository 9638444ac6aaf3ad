import { describe, expect, it } from 'vitest';
import { execute } from '../../evaluation/engine/execute';
import { prepare, prepareResume } from '../../evaluation/engine/prepare';
import { overruled } from '../../evaluation/grading/overrule';
import { describePlan } from '../../evaluation/planning/confirm';
import { compareEvaluations } from '../../evaluation/results/compare-evaluations';
import { canStopAt } from '../../evaluation/results/early-stop';
import { summarize } from '../../evaluation/results/summarize';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { htmlReport } from '../../reports/evaluation/html-report';
import { textReport } from '../../reports/evaluation/text';
import { loadCases } from '../../workspace/cases/load';
import { caseHash } from '../../workspace/fingerprint';
import { sample } from '../reports/sample';
import { contextOf, crash, knowsWithSkill, project } from './run-context';

const has = (value: string, weighting = {}) => ({ type: 'contains', value, ...weighting });
const fiveChecks = [...'ABCDE'].map((letter) => has(letter));
const casesOf = (...checks: object[][]) => checks.map((each, id) => ({ id, prompt: `Task ${id}.`, checks: each }));
const answers = (tried: string, baseline: string) => contextOf(({ skillFolder }) => (skillFolder ? tried : baseline));

describe("a run's score", () => {
  it('shows a gain from none to four of five checks, though no run passes', async () => {
    const { result, runs } = await project(casesOf(fiveChecks)).run(answers('ABCD', '-'), { runsPerCase: 5 });
    expect(result).toMatchObject({
      verdict: 'helps',
      difference: 0.8,
      with: { passed: 0, failed: 5, score: 0.8 },
      without: { score: 0 },
      arms: { with: { passRate: 0 } },
    });
    expect(textReport(result)).toMatch(/Score, mean of cases +80% +0%.*0\/5, score 80%/s);
    expect(htmlReport(result, runs)).toContain('score 80%');
  });

  it('weighs checks and assertions, and is 0 where a required one fails until that is overruled', async () => {
    const checks = [has('A', { weight: 3 }), { type: 'regex', value: '(?i)b', required: true }];
    const skill = project([{ prompt: 'Go.', checks, assertions: [{ text: 'It is polite.', weight: 4 }] }]);
    const context = contextOf(
      ({ skillFolder }) => (skillFolder ? 'AB' : 'A'),
      {},
      () => ({ grades: [{ passed: false }] }),
    );
    const { result, evaluation } = await skill.run(context, { runsPerCase: 1 });
    expect([result.with.score, result.without.score]).toEqual([0.5, 0]);
    const ruled = overruled(evaluation, { caseId: '1', arm: 'without', number: 1, grade: 2, passed: true });
    expect(summarize({ ...evaluation, runs: [evaluation.runs[0], ruled] }).without.score).toBe(0.5);
  });

  it.each([[{ checks: [has('A', { weight: 0 })] }], [{ assertions: [{ text: 'Kind.', weight: '2' }] }]])(
    'refuses a weight that is not a positive number: %j',
    (graders) => {
      expect(() => loadCases(project([{ prompt: 'Go.', ...graders }]).folder)).toThrow(/weight/);
    },
  );

  it("changes a case's hash only where the weighting is not the default", () => {
    const hashWith = (weighting: object) => caseHash(loadCases(project(casesOf([has('A', weighting)])).folder)[0]);
    expect(hashWith({ weight: 1, required: false })).toBe(hashWith({}));
    expect(new Set([{}, { weight: 2 }, { required: true }].map(hashWith)).size).toBe(3);
  });

  it('is what compare tests', async () => {
    const skill = project(casesOf(fiveChecks));
    const older = await skill.run(answers('ABCD', '-'), { runsPerCase: 5 });
    const newer = await skill.run(answers('AB', '-'), { runsPerCase: 5 });
    expect(compareEvaluations(older.evaluation, newer.evaluation).change).toMatchObject({
      verdict: 'hurts',
      difference: -0.4,
    });
  });
});

describe('a higher score is not called helps', () => {
  it('where a required check is worse, even in one case; and it does not stop early on the way', async () => {
    const skill = project(
      casesOf(fiveChecks, fiveChecks, [has('Z', { required: true }), has('Y', { weight: 9 })], [has('A')]),
    );
    const { result } = await skill.run(answers('ABCD', 'Z'), { runsPerCase: undefined });
    expect(result).toMatchObject({ verdict: 'inconclusive', runsPerCase: 5 });
    expect(result.more).toBeUndefined();
    expect(result.regressions).toEqual([{ required: ['contains: "Z"'], cases: ['2'] }]);
    expect(result.p.helps).toBeLessThan(0.001);
    expect(textReport(result)).toContain('contains: "Z" (case 2)');
  });

  it('where fewer runs pass every check', async () => {
    const skill = project(casesOf(fiveChecks, fiveChecks, [has('Z'), { type: 'not-contains', value: '?' }]));
    const { result } = await skill.run(answers('ABCD', 'Z'), { runsPerCase: 5 });
    expect(result).toMatchObject({ verdict: 'inconclusive', regressions: [{ required: [] }] });
  });
});

describe('with no number of runs', () => {
  const open = { runsPerCase: undefined };

  it.each([1, 8])(
    'a clear win on three cases stops after 12 of the planned 30 runs, %i at once',
    async (concurrency) => {
      const [skill, context] = [project(), contextOf(knowsWithSkill, { concurrency })];
      const { plan } = prepare(skill.design(open), context);
      expect([plan.runs, describePlan(plan)]).toEqual([30, expect.stringContaining('the most it may take')]);
      const { result } = await skill.run(context, open);
      expect(result).toMatchObject({ verdict: 'helps', state: 'finished', runsPerCase: 2, confidence: 0.986 });
      expect(context.requests).toHaveLength(12);
      expect(summarize(loadEvaluation(skill.root, result.id))).toEqual(result);
      expect(textReport(result)).toContain('stopped early');
      expect((await skill.run(context, open)).result.earlierLooks).toBe(2);
    },
  );

  it('does not take one broken case among many for no effect', () => {
    const stops = (last: string) =>
      canStopAt(sample([...Array(59).fill('PP PP'), last], { plannedRunsPerCase: 5 }).evaluation, 2);
    expect([stops('PP PP'), stops('FF PP')]).toEqual([true, false]);
  });

  it('keeps none of the reused runs that it did not come to', async () => {
    const skill = project();
    await skill.run(contextOf(), { runsPerCase: 5 });
    const { evaluation } = await skill.run(contextOf(), open);
    expect(loadEvaluation(skill.root, evaluation.id).runs).toHaveLength(12);
  });

  it('stops at the same place after an interruption', async () => {
    const skill = project();
    const context = contextOf((request) => {
      if (context.requests.length === 9) context.cancel.abort();
      return knowsWithSkill(request);
    });
    await expect(skill.run(context, open)).rejects.toThrow();
    const stored = loadEvaluation(skill.root, listEvaluations(skill.root)[0].id);
    expect(summarize(stored).withheld).toBe('unfinished');
    const resumed = await execute(prepareResume(skill.design(), stored, contextOf()), contextOf());
    expect([summarize(resumed).verdict, resumed.runs.length]).toEqual(['helps', 12]);
  });

  it('makes every run where one measured nothing, and in a shard', async () => {
    const context = contextOf((request) => (context.requests.length === 1 ? crash() : knowsWithSkill(request)), {
      concurrency: 1,
    });
    expect((await project().run(context, open)).runs).toHaveLength(30);
    expect((await project().run(contextOf(), { ...open, shard: { index: 1, count: 1 } })).runs).toHaveLength(30);
  });
});
