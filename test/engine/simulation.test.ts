import { describe, expect, it } from 'vitest';
import { sample } from '../reports/sample';
import { seeded } from '../support/seeded';
import { alike, fixedPlanHelps, meanOf, seeds, simulate, type Truth } from './simulate';

// `npm run simulate` prints the figures of docs/statistics.md. The everyday tests run fewer evaluations and rows.
const isFull = process.env.MODE === 'simulation';
const COUNT = isFull ? 1000 : 100;
const rows = <Row>(everyday: number, all: Row[]) => (isFull ? all : all.slice(0, everyday));

function report(name: string, share: number) {
  if (isFull) console.log(`${name}: ${(share * 100).toFixed(1)}%`);
  return share;
}

const power = (truth: Truth, runs: number, rules?: object) =>
  meanOf(COUNT, (random) => fixedPlanHelps(truth, random, runs, rules));
const fiveChecks = (rates: number[][], correlation: number) => ({ rates, checks: 5, correlation });

/** The runs of a fixed plan with this power, read between whole rounds so that rounding up does not flatter stopping. */
function runsForPower(truth: Truth, wanted: number, rules?: object) {
  for (let runs = 3, below = power(truth, 2, rules); ; runs++) {
    const above = power(truth, runs, rules);
    if (above >= wanted) return (runs - (above - wanted) / (above - below)) * 2 * truth.rates.length;
    below = above;
  }
}

describe('in simulation', { timeout: 3_600_000 }, () => {
  const useless: [string, Truth][] = [
    ['3 cases, 5 checks correlated 0.5', fiveChecks(alike(3, 0.5, 0.5), 0.5)],
    ['3 cases, 5 independent checks', fiveChecks(alike(3, 0.5, 0.5), 0)],
    ['3 cases, 1 check', { rates: alike(3, 0.5, 0.5) }],
    [
      '3 cases at 10%, 50% and 90%, 5 checks correlated 0.9',
      fiveChecks(
        [0.1, 0.5, 0.9].map((p) => [p, p]),
        0.9,
      ),
    ],
    ['6 cases, 5 checks correlated 0.3', fiveChecks(alike(6, 0.5, 0.5), 0.3)],
  ];

  it.each(rows(1, useless))('seldom calls a useless skill helpful, however often it is tried: %s', (name, truth) => {
    const results = seeds(COUNT).map((seed) => ({ seed, ...simulate(truth, seeded(seed), { more: true }) }));
    const extended = results.filter(({ verdict }) => verdict === 'helps');
    const atOnce = extended.filter(({ look }) => look === 1);
    // Each evaluation takes two analyses. Later ones are stricter, so only runs that fooled the first can fool them.
    const fooling = (earlierMisses: number) =>
      atOnce.filter(({ seed }) => simulate(truth, seeded(seed), { earlierMisses }).verdict === 'helps').length / COUNT;
    const never = seeds(10).reduce((chance, nth) => chance * (1 - fooling(2 * (nth - 1))), 1);
    report(`False helps, ${name}`, atOnce.length / COUNT);
    expect(report('  with --more to the limit', extended.length / COUNT)).toBeLessThanOrEqual(0.05);
    expect(report('  in any of ten evaluations', 1 - never)).toBeLessThanOrEqual(0.05);
  });

  it.each(
    rows<[string, Truth, number]>(2, [
      ['45% to 75%, 5 independent checks', fiveChecks(alike(3, 0.75, 0.45), 0), 0.8],
      ['10% to 74%, 1 check', { rates: alike(3, 0.74, 0.1) }, 0.8],
      ['45% to 75%, 5 checks correlated 0.1', fiveChecks(alike(3, 0.75, 0.45), 0.1), 0.65],
      ['45% to 75%, 5 checks correlated 0.5', fiveChecks(alike(3, 0.75, 0.45), 0.5), 0.25],
    ]),
  )('finds a gain with 15 runs an arm: %s', (name, truth, least) => {
    expect(report(`Power, ${name}`, power(truth, 5))).toBeGreaterThanOrEqual(least);
  });

  it.each(
    rows<[string, Truth]>(1, [
      ['10% to 90%, 1 check', { rates: alike(3, 0.9, 0.1) }],
      ['10% to 74%, 1 check', { rates: alike(3, 0.74, 0.1) }],
      ['20% to 80%, 1 check', { rates: alike(3, 0.8, 0.2) }],
      ['20% to 85%, 5 checks correlated 0.3', fiveChecks(alike(3, 0.85, 0.2), 0.3)],
    ]),
  )('stops a clear win early, and loses no power by it: %s', (name, truth) => {
    const results = seeds(COUNT).map((seed) => simulate(truth, seeded(seed)));
    const made = results.reduce((total, each) => total + each.made, 0) / COUNT;
    const found = report(
      `Stopping early, ${name}`,
      results.filter(({ verdict }) => verdict === 'helps').length / COUNT,
    );
    expect(found).toBeGreaterThanOrEqual(report('  power of 5 runs', power(truth, 5)));
    if (!isFull) return expect(made).toBeLessThanOrEqual(18);
    report('  ended within 18 runs', results.filter((each) => each.made <= 18).length / COUNT);
    // The last 1% of power takes a fixed plan many runs, and would flatter stopping.
    const wanted = Math.min(found, 0.99);
    const [fixed, asRisky] = [undefined, { midP: true, level: 0.02, gainLevel: 0.02 }].map((rules) =>
      runsForPower(truth, wanted, rules),
    );
    report(`  ${made.toFixed(1)} runs, of ${fixed.toFixed(1)} with --runs`, made / fixed);
    report(`  of ${asRisky.toFixed(1)} by the mid-p value at 2%`, made / asRisky);
  });

  it.each(
    rows<[string, Truth, number | undefined]>(2, [
      ['75% and 45%, 5 checks correlated 0.5', fiveChecks(alike(3, 0.75, 0.45), 0.5), 5],
      ['74% and 10%, 1 check', { rates: alike(3, 0.74, 0.1) }, 5],
      ['50% and 50%, 5 independent checks', fiveChecks(alike(3, 0.5, 0.5), 0), 5],
      ['98% and 90%, 5 checks correlated 0.5', fiveChecks(alike(3, 0.98, 0.9), 0.5), 5],
      ['70% and 50%, 1 check, 3 x 30', { rates: alike(3, 0.7, 0.5) }, 30],
      [
        '+90, 0 and -40 points',
        fiveChecks(
          [
            [0.95, 0.05],
            [0.5, 0.5],
            [0.2, 0.6],
          ],
          0.3,
        ),
        5,
      ],
      ['70% and 40%, 10 x 1', fiveChecks(alike(10, 0.7, 0.4), 0.3), 1],
      ['75% and 45%, stopping early', fiveChecks(alike(3, 0.75, 0.45), 0), undefined],
    ]),
  )('covers the true difference: %s', (name, truth, runs) => {
    const difference = truth.rates.reduce((total, [a, b]) => total + a - b, 0) / truth.rates.length;
    const share = meanOf(COUNT / 2, (random) => {
      const [low, high] = simulate(truth, random, { runs }).interval;
      return low <= difference && difference <= high;
    });
    expect(report(`Coverage, ${name}`, share)).toBeGreaterThanOrEqual(0.95);
  });

  it('seldom rules out a difference that does matter', () => {
    const truth = fiveChecks(alike(3, 0.6, 0.5), 0.3);
    const share = meanOf(COUNT / 5, (random) => simulate(truth, random, { runs: 40 }).verdict === 'no-effect');
    expect(report('False no-effect', share)).toBeLessThanOrEqual(0.05);
  });

  it('asks for about as many runs as settle it', () => {
    const { runsPerCase, settles } = sample(Array(3).fill('PPPPF PPFFF')).result.more;
    const share = report('Settled as estimated', power({ rates: alike(3, 0.8, 0.4) }, 5 + runsPerCase));
    expect(settles).toBe(true);
    expect(share).toBeGreaterThan(0.65);
    expect(share).toBeLessThan(0.92);
  });
});
