import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LEVEL, MAX_ANALYSES, runsToSettle } from '../../evaluation/statistics/analyses';
import { compareArms } from '../../evaluation/statistics/compare';
import { exactTest } from '../../evaluation/statistics/exact-test';
import { scoreInterval } from '../../evaluation/statistics/interval';
import { criticalValue } from '../../evaluation/statistics/normal';
import { seeded } from '../support/seeded';
import scipy from './fixtures/scipy-values.json';

// docs/statistics.md gives the figures of SIMULATIONS=10000.
const SIMULATIONS = Number(process.env.SIMULATIONS ?? 250);
const rules = { level: LEVEL, margin: 0.1 };

const stratum = ([a, b, c, d]: number[]) => ({ with: { passed: a, failed: b }, without: { passed: c, failed: d } });
const thrice = (rates: number[]) => [rates, rates, rates];

function report(name: string, share: number) {
  if (process.env.SIMULATIONS) console.log(`${name}: ${(share * 100).toFixed(1)}%`);
  return share;
}

/** An evaluation of cases with these true rates, extended while it is inconclusive and has looks left. */
function simulate(rates: number[][], random: () => number, runs: number, more?: 'as many' | 'as estimated') {
  const strata = rates.map(() => stratum([0, 0, 0, 0]));
  for (let look = 1, added = runs, runsPerCase = runs; ; look++, runsPerCase += added) {
    for (const [index, [withRate, withoutRate]] of rates.entries()) {
      for (let run = 0; run < added; run++) {
        strata[index].with[random() < withRate ? 'passed' : 'failed']++;
        strata[index].without[random() < withoutRate ? 'passed' : 'failed']++;
      }
    }
    const comparison = compareArms(strata, rules);
    if (!more || comparison.verdict !== 'inconclusive' || look === MAX_ANALYSES) return { ...comparison, strata };
    if (more === 'as estimated') added = runsToSettle(strata, { ...rules, runsPerCase }).runsPerCase;
  }
}

function shareOf(trial: (random: () => number) => boolean, count = SIMULATIONS) {
  const random = seeded(1);
  return Array.from({ length: count }, () => trial(random)).filter(Boolean).length / count;
}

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

describe('in simulation', { timeout: 900_000 }, () => {
  const mixed = [0.1, 0.5, 0.9].map((rate) => [rate, rate]);

  it.each([
    ['3 cases at 50%', thrice([0.5, 0.5]), 5, 'as many'],
    ['3 cases at 10%, 50% and 90%', mixed, 5, 'as many'],
    ['6 cases at 50%', [...thrice([0.5, 0.5]), ...thrice([0.5, 0.5])], 20, 'as many'],
    ['3 cases at 50%', thrice([0.5, 0.5]), 5, 'as estimated'],
  ] as const)('calls a skill that does nothing helpful at most one time in twenty: %s', (name, rates, runs, more) => {
    const share = shareOf((random) => simulate(rates, random, runs, more).verdict === 'helps');
    expect(report(`False helps, ${name}, ${runs} runs, ${more}`, share)).toBeLessThanOrEqual(0.05);
  });

  it.each([
    [1, 15],
    [3, 5],
    [5, 3],
  ])('calls a move from 0.1 to 0.74 at least four times in five: %i cases of %i runs', (cases, runs) => {
    const rates = Array.from({ length: cases }, () => [0.74, 0.1]);
    const share = shareOf((random) => simulate(rates, random, runs).verdict === 'helps', SIMULATIONS * 3);
    expect(report(`Power, ${cases} x ${runs}`, share)).toBeGreaterThanOrEqual(0.8);
  });

  it.each([
    ['50% and 50%', thrice([0.5, 0.5]), 5],
    ['74% and 10%', thrice([0.74, 0.1]), 5],
    ['98% and 90%', thrice([0.98, 0.9]), 5],
    ['70% and 50%', thrice([0.7, 0.5]), 30],
    [
      'cases that differ',
      [
        [0.95, 0.05],
        [0.5, 0.5],
        [0.2, 0.6],
      ],
      5,
    ],
    ['10 cases', Array.from({ length: 10 }, () => [0.7, 0.4]), 1],
  ])('covers the true difference: %s', (name, rates, runs) => {
    const truth = rates.reduce((total, [a, b]) => total + a - b, 0) / rates.length;
    const share = shareOf((random) => {
      const [low, high] = simulate(rates, random, runs).interval;
      return low <= truth && truth <= high;
    });
    expect(report(`Coverage, ${name}, ${runs} runs`, share)).toBeGreaterThanOrEqual(0.95);
  });

  it('seldom rules out a difference that does matter', () => {
    const share = shareOf((random) => simulate(thrice([0.6, 0.5]), random, 60, 'as many').verdict === 'no-effect');
    expect(report('False no-effect', share)).toBeLessThanOrEqual(0.05);
  });

  it('asks for about as many runs as settle it', () => {
    const { runsPerCase, settles } = runsToSettle(thrice([4, 1, 2, 3]).map(stratum), { ...rules, runsPerCase: 5 });
    const share = shareOf((random) => simulate(thrice([0.8, 0.4]), random, 5 + runsPerCase).verdict === 'helps');
    expect(settles).toBe(true);
    expect(report('Settled as estimated', share)).toBeGreaterThan(0.65);
    expect(share).toBeLessThan(0.92);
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
