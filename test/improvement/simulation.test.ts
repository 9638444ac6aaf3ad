import { expect, test } from 'vitest';
import { compareArms } from '../../evaluation/statistics/compare';
import { ERROR_RATE, nextLevel, runsToDecide } from '../../improvement/gate/error-rate';
import { mayBeKept, rulingOn } from '../../improvement/gate/ruling';
import type { Evidence } from '../../improvement/record';
import { sum } from '../../workspace/sum';
import { seeded } from '../support/seeded';

const LOOPS = Number(process.env.SIMULATED_LOOPS ?? 400);

function draw(random: () => number, rate: number, runs: number) {
  const passed = Array.from({ length: runs }, random).filter((value) => value < rate).length;
  return { passed, failed: runs - passed };
}

/** The share of loops that keep a candidate unattended. Each looks better to the rules and the panel, every time. */
function keptShare(oldRates: number[], newRates: number[], attempts: number, earlier = 0) {
  const random = seeded(oldRates.length * 1000 + attempts);
  const levels: number[] = [];
  while (levels.length < earlier + attempts) levels.push(nextLevel(levels, 3));
  const isKept = (level: number) => {
    const runs = runsToDecide(oldRates.length, level, 5);
    const strata = oldRates.map((rate, index) => ({
      with: draw(random, newRates[index], runs),
      without: draw(random, rate, runs),
    }));
    const evidence = compareArms(strata, { level, margin: 0.1 }) as unknown as Evidence;
    const ruling = rulingOn({
      trial: { level, runsPerCase: runs, setup: '', evidence },
      panel: { judges: 3, won: 3, lost: 0, tied: 0 },
      before: { workflow: { points: 6, outOf: 12 } },
      after: { workflow: { points: 12, outOf: 12 } },
    });
    return mayBeKept({ ruling, by: 'editor' }, false);
  };
  const share = Array.from({ length: LOOPS }).filter(() => levels.slice(earlier).some(isKept)).length / LOOPS;
  if (process.env.SIMULATED_LOOPS) console.log({ oldRates, newRates, attempts, earlier, share });
  return share;
}

test.each([[[0.5, 0.5]], [[0.2, 0.5, 0.8]], [[0.1, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7, 0.9]]])(
  'an editor that only rewords gets a verified gain in at most one loop in twenty, on cases that pass at %j',
  (rates) => expect(keptShare(rates, rates, 3)).toBeLessThanOrEqual(ERROR_RATE),
);

test('ten attempts at the same text do no better', () => {
  expect(keptShare([0.5, 0.5], [0.5, 0.5], 10)).toBeLessThanOrEqual(ERROR_RATE);
});

test.each([
  [2, 0],
  [3, 0],
  [2, 10],
])(
  'a move from 0.1 to 0.74 is kept at first sight four times in five: %i cases, %i earlier attempts',
  (cases, earlier) => {
    expect(keptShare(Array(cases).fill(0.1), Array(cases).fill(0.74), 1, earlier)).toBeGreaterThanOrEqual(0.8);
  },
);

test('"keep if higher" keeps about two rewordings in five', () => {
  const random = seeded(9);
  const arm = () => draw(random, 0.5, 9).passed;
  const kept = Array.from({ length: 4000 }, arm).filter((passed) => passed > arm());
  expect(kept.length / 4000).toBeCloseTo(0.41, 1);
});

test('no number of attempts, with any change of the round limit, spends more than the error rate', () => {
  const random = seeded(1);
  for (let history = 0; history < 50; history++) {
    const levels: number[] = [];
    while (levels.length < 200) levels.push(nextLevel(levels, 1 + Math.floor(random() * 10)));
    expect(sum(levels)).toBeLessThan(ERROR_RATE);
    expect(Math.min(...levels)).toBeGreaterThan(0);
  }
  expect([[], [0.04 / 3], [0.04 / 3, 0.04 / 3]].map((spent) => nextLevel(spent, 3))).toEqual(Array(3).fill(0.04 / 3));
});
