import { describe, expect, it } from 'vitest';
import { sample } from '../reports/sample';
import { alike, meanOf, simulate, type Truth } from './simulate';

// `npm run simulate` prints the figures of docs/statistics.md. The everyday tests run fewer evaluations and rows.
const isFull = process.env.MODE === 'simulation';
const COUNT = isFull ? 1000 : 100;
const rows = <Row>(everyday: number, all: Row[]) => (isFull ? all : all.slice(0, everyday));

function report(name: string, share: number) {
  if (isFull) console.log(`${name}: ${(share * 100).toFixed(1)}%`);
  return share;
}

const helps = (truth: Truth, plan?: Parameters<typeof simulate>[2]) =>
  meanOf(COUNT, (random) => simulate(truth, random, plan).verdict === 'helps');
const fiveChecks = (rates: number[][], correlation: number) => ({ rates, checks: 5, correlation });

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
    ['10 cases, 5 checks correlated 0.3', fiveChecks(alike(10, 0.5, 0.5), 0.3)],
  ];

  it.each(rows(1, useless))('seldom calls a useless skill helpful, however it is extended: %s', (name, truth) => {
    expect(report(`False helps with --more, ${name}`, helps(truth, { more: 'as many' }))).toBeLessThanOrEqual(0.05);
  });

  it.runIf(isFull)('nor when it is extended by its own estimate', () => {
    const [name, truth] = useless[2];
    expect(report(`False helps, as estimated, ${name}`, helps(truth, { more: 'as estimated' }))).toBeLessThanOrEqual(
      0.05,
    );
  });

  it.each(rows(1, useless))('nor however often it is evaluated: %s', (name, truth) => {
    // An evaluation that may stop early takes two analyses.
    const repeats = rows(3, [0, 2, 4, 6, 8, 10, 12, 14, 16, 18]);
    const share = meanOf(COUNT, (random) =>
      repeats.some((earlierMisses) => simulate(truth, random, { earlierMisses }).verdict === 'helps'),
    );
    expect(report(`False helps with repeats, ${name}`, share)).toBeLessThanOrEqual(0.05);
  });

  it.each(
    rows<[string, Truth, number]>(2, [
      ['45% to 75%, 5 independent checks', fiveChecks(alike(3, 0.75, 0.45), 0), 0.8],
      ['10% to 74%, 1 check', { rates: alike(3, 0.74, 0.1) }, 0.8],
      ['45% to 75%, 5 checks correlated 0.1', fiveChecks(alike(3, 0.75, 0.45), 0.1), 0.65],
      ['45% to 75%, 5 checks correlated 0.5', fiveChecks(alike(3, 0.75, 0.45), 0.5), 0.25],
    ]),
  )('finds a gain with 15 runs an arm: %s', (name, truth, least) => {
    expect(report(`Power, ${name}`, helps(truth, { runs: 5 }))).toBeGreaterThanOrEqual(least);
  });

  it.each(
    rows<[string, Truth, number]>(1, [
      ['20% to 85%, 5 checks correlated 0.3', fiveChecks(alike(3, 0.85, 0.2), 0.3), 0.6],
      ['5% to 95%, 1 check', { rates: alike(3, 0.95, 0.05) }, 0.6],
      ['10% to 90%, 1 check', { rates: alike(3, 0.9, 0.1) }, 0.65],
      ['10% to 74%, 1 check', { rates: alike(3, 0.74, 0.1) }, 0.85],
      ['10% to 74%, 6 cases', { rates: alike(6, 0.74, 0.1) }, 0.6],
    ]),
  )('stops early, and loses no power by it: %s', (name, truth, most) => {
    const planned = truth.rates.length * 10;
    expect(
      report(
        `Share of runs, ${name}`,
        meanOf(COUNT, (random) => simulate(truth, random).made / planned),
      ),
    ).toBeLessThanOrEqual(most);
    const fixed = report(`  power of 5 runs`, helps(truth, { runs: 5 }));
    expect(report('  power when stopping', helps(truth))).toBeGreaterThanOrEqual(fixed - 0.02);
    if (isFull) report('  power of 4 runs', helps(truth, { runs: 4 }));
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
    const share = meanOf(COUNT, (random) => {
      const [low, high] = simulate(truth, random, { runs }).interval;
      return low <= difference && difference <= high;
    });
    expect(report(`Coverage, ${name}`, share)).toBeGreaterThanOrEqual(0.95);
  });

  it('seldom rules out a difference that does matter', () => {
    const truth = fiveChecks(alike(3, 0.6, 0.5), 0.3);
    const share = meanOf(COUNT / 2, (random) => simulate(truth, random, { runs: 40 }).verdict === 'no-effect');
    expect(report('False no-effect', share)).toBeLessThanOrEqual(0.05);
  });

  it('asks for about as many runs as settle it', () => {
    const { runsPerCase, settles } = sample(Array(3).fill('PPPPF PPFFF')).result.more;
    const share = report('Settled as estimated', helps({ rates: alike(3, 0.8, 0.4) }, { runs: 5 + runsPerCase }));
    expect(settles).toBe(true);
    expect(share).toBeGreaterThan(0.65);
    expect(share).toBeLessThan(0.92);
  });
});
