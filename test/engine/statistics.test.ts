import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LEVEL } from '../../evaluation/planning/analyses';
import { compareArms } from '../../evaluation/statistics/compare';
import { exactTest } from '../../evaluation/statistics/exact-test';
import { scoreInterval } from '../../evaluation/statistics/interval';
import { criticalValue } from '../../evaluation/statistics/normal';
import { sum } from '../../workspace/sum';
import scipy from './fixtures/scipy-values.json';

const rules = { level: LEVEL, margin: 0.1 };

const stratum = ([a, b, c, d]: number[]) => ({ with: { passed: a, failed: b }, without: { passed: c, failed: d } });
const thrice = (rates: number[]) => [rates, rates, rates];

describe(`against SciPy ${scipy.scipy}`, () => {
  it.each(scipy.rows)('has the p-values of $by', ({ strata, p }) => {
    const { helps, hurts } = exactTest(strata.map(stratum));
    expect(helps / p[0]).toBeCloseTo(1, 8);
    expect(hurts / p[1]).toBeCloseTo(1, 8);
  });

  it.each(scipy.rows.filter((row) => row.interval))('has the interval $interval', ({ strata, interval }) => {
    expect(scoreInterval(strata.map(stratum), 0.01)).toEqual(interval.map((edge) => expect.closeTo(edge, 5)));
  });

  it.each(scipy.normal)('has the critical value at %f', (level, value) => {
    expect(criticalValue(level)).toBeCloseTo(value, 6);
  });
});

describe('the exact test on partial scores', () => {
  const countsOf = (fifths: number[]) => ({
    passed: fifths.filter((score) => score === 5).length,
    failed: fifths.filter((score) => score < 5).length,
    partial: fifths.filter((score) => score % 5 > 0).map((score) => score / 5),
  });
  const totalsOf = (scores: number[], size: number): number[] =>
    size === 0
      ? [0]
      : scores.flatMap((score, at) => totalsOf(scores.slice(at + 1), size - 1).map((rest) => score + rest));

  it('agrees with a count of every way to deal the runs', () => {
    const arm = fc.array(fc.nat(5), { minLength: 1, maxLength: 4 });
    const holds = (cases: [number[], number[]][]) => {
      const totals = cases
        .map(([a, b]) => totalsOf([...a, ...b], a.length))
        .reduce((all, next) => all.flatMap((total) => next.map((more) => total + more)));
      const seen = sum(cases.flatMap(([a]) => a));
      expect(exactTest(cases.map(([a, b]) => ({ with: countsOf(a), without: countsOf(b) })))).toEqual({
        helps: expect.closeTo(totals.filter((total) => total >= seen).length / totals.length, 10),
        hurts: expect.closeTo(totals.filter((total) => total <= seen).length / totals.length, 10),
      });
      const halves = sum(totals.map((total) => Math.sign(total - seen) + 1));
      const mid = exactTest(
        cases.map(([a, b]) => ({ with: countsOf(a), without: countsOf(b) })),
        true,
      );
      expect([mid.helps, 1 - mid.hurts]).toEqual(Array(2).fill(expect.closeTo(halves / 2 / totals.length, 10)));
    };
    fc.assert(fc.property(fc.array(fc.tuple(arm, arm), { minLength: 1, maxLength: 2 }), holds), { seed: 1 });
  });

  it('calls a small steady gain, and does not take a few equal scores for no effect', () => {
    const steady = (a: number, b: number) => [
      { with: countsOf(Array(6).fill(a)), without: countsOf(Array(6).fill(b)) },
    ];
    expect([steady(4, 3), steady(3, 4), steady(3, 3)].map((strata) => compareArms(strata, rules).verdict)).toEqual([
      'helps',
      'hurts',
      'inconclusive',
    ]);
  });
});

describe('a verdict', () => {
  it.each([
    ['helps', thrice([4, 1, 1, 4])],
    ['hurts', thrice([1, 4, 4, 1])],
    ['inconclusive', [[3, 0, 0, 3]]],
    ['inconclusive', thrice([5, 0, 5, 0])],
    ['no-effect', thrice([50, 0, 50, 0])],
    ['inconclusive', []],
  ])('reads %s for %j', (verdict, strata) => {
    expect(compareArms(strata.map(stratum), rules).verdict).toBe(verdict);
  });

  it('is not swayed by an arm that lost its runs of the hard case', () => {
    expect(
      compareArms(
        [
          [30, 0, 10, 0],
          [0, 10, 0, 30],
        ].map(stratum),
        rules,
      ).difference,
    ).toBe(0);
  });

  it('never contradicts its interval, and turns with the arms', () => {
    const counts = fc.array(fc.nat(12), { minLength: 4, maxLength: 4 });
    const holds = (tables: number[][]) => {
      const { verdict, difference, interval, p } = compareArms(tables.map(stratum), rules);
      const [low, high] = interval;
      expect(verdict === 'helps').toBe(low > 0);
      expect(verdict === 'hurts').toBe(high < 0);
      expect([-1, low, difference, high, 1].toSorted((a, b) => a - b)).toEqual([-1, low, difference, high, 1]);
      if (verdict === 'helps') expect(p.helps).toBeLessThanOrEqual(LEVEL);
      const turned = compareArms(
        tables.map(([a, b, c, d]) => stratum([c, d, a, b])),
        rules,
      );
      expect(turned.interval).toEqual([expect.closeTo(-high, 5), expect.closeTo(-low, 5)]);
    };
    fc.assert(fc.property(fc.array(counts, { maxLength: 5 }), holds), { seed: 1, numRuns: 400 });
  });
});
