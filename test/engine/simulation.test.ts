import { describe, expect, it } from 'vitest';
import {
  alike,
  coverage,
  falseHelps,
  falseNoEffect,
  fiveChecks,
  power,
  runsForPower,
  settledAsEstimated,
  stoppingEarly,
} from './simulate';

// `npm run simulate` tries more evaluations and rates, and prints the figures of docs/statistics.md.
const COUNT = 100;

describe('in simulation', () => {
  it('seldom calls a useless skill helpful, however often it is extended or evaluated', () => {
    const { extended, inTen } = falseHelps(COUNT, fiveChecks(alike(3, 0.5, 0.5), 0.5));
    expect(Math.max(extended, inTen)).toBeLessThanOrEqual(0.05);
  });

  it.each([fiveChecks(alike(3, 0.75, 0.45), 0), { rates: alike(3, 0.74, 0.1) }])(
    'finds a gain with 15 runs an arm: %j',
    (truth) => expect(power(COUNT, truth, 5)).toBeGreaterThanOrEqual(0.8),
  );

  it('stops a clear win within 18 runs and 60% of a fixed plan on average, and loses no power by it', () => {
    const truth = { rates: alike(3, 0.9, 0.1) };
    const { runs, found } = stoppingEarly(COUNT, truth);
    expect(found).toBeGreaterThanOrEqual(power(COUNT, truth, 5));
    expect(runs).toBeLessThanOrEqual(Math.min(18, 0.6 * runsForPower(COUNT, truth, found)));
  });

  it.each([fiveChecks(alike(3, 0.75, 0.45), 0.5), { rates: alike(3, 0.74, 0.1) }])(
    'covers the true difference: %j',
    (truth) => expect(coverage(COUNT, truth, 5)).toBeGreaterThanOrEqual(0.95),
  );

  it('seldom rules out a difference that does matter', () => {
    expect(falseNoEffect(20)).toBeLessThanOrEqual(0.05);
  });

  it('asks for about as many runs as settle it', () => {
    expect(Math.abs(settledAsEstimated(COUNT) - 0.8)).toBeLessThan(0.13);
  });
});
