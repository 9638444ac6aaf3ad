// Prints the tables of docs/statistics.md: `npm run simulate`.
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
  type Truth,
} from './simulate';

const COUNT = 1000;
/** A fixed plan that is allowed as many false `helps` as stopping early is. */
const AS_RISKY = { midP: true, level: 0.02, gainLevel: 0.02 };

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const oneCheck = (withRate: number, withoutRate: number) => ({ rates: alike(3, withRate, withoutRate) });

function table(title: string, rows: Record<string, Truth>, cellsOf: (truth: Truth) => string[]) {
  console.log(`\n${title}`);
  for (const [name, truth] of Object.entries(rows)) console.log(`| ${[name, ...cellsOf(truth)].join(' | ')} |`);
}

table(
  'Stopping early: runs, within 18, helps, --runs of the same power, an equally risky plan of that power',
  {
    '10% to 90%, 1 check': oneCheck(0.9, 0.1),
    '20% to 85%, 5 checks, r = 0.3': fiveChecks(alike(3, 0.85, 0.2), 0.3),
    '10% to 74%, 1 check': oneCheck(0.74, 0.1),
    '20% to 80%, 1 check': oneCheck(0.8, 0.2),
  },
  (truth) => {
    const { runs, within18, found } = stoppingEarly(COUNT, truth);
    const fixed = [undefined, AS_RISKY].map((rules) => runsForPower(COUNT, truth, found, rules));
    const shares = fixed.map((each) => `${percent(runs / each)} of ${each.toFixed(1)}`);
    return [runs.toFixed(1), percent(within18), percent(found), ...shares];
  },
);

table(
  'False helps: in one evaluation, with --more to the limit, in any of ten',
  {
    '1 check at 50%': oneCheck(0.5, 0.5),
    '5 checks at 50%, r = 0': fiveChecks(alike(3, 0.5, 0.5), 0),
    '5 checks at 50%, r = 0.5': fiveChecks(alike(3, 0.5, 0.5), 0.5),
    '1 check, 6 cases from 20% to 70%': { rates: [0.2, 0.3, 0.4, 0.5, 0.6, 0.7].map((rate) => [rate, rate]) },
  },
  (truth) => Object.values(falseHelps(2 * COUNT, truth)).map(percent),
);

table(
  'Power of --runs 5, and how often the interval holds the truth: with --runs 5, stopping early',
  {
    '10% to 74%, 1 check': oneCheck(0.74, 0.1),
    '45% to 75%, 5 checks, r = 0': fiveChecks(alike(3, 0.75, 0.45), 0),
    '45% to 75%, 5 checks, r = 0.5': fiveChecks(alike(3, 0.75, 0.45), 0.5),
    '90% to 98%, 5 checks, r = 0.5': fiveChecks(alike(3, 0.98, 0.9), 0.5),
    '+90, 0 and −40 points, 5 checks, r = 0.3': fiveChecks(
      [
        [0.95, 0.05],
        [0.5, 0.5],
        [0.2, 0.6],
      ],
      0.3,
    ),
  },
  (truth) => [power(COUNT, truth, 5), coverage(COUNT / 2, truth, 5), coverage(COUNT / 2, truth)].map(percent),
);

console.log(`\nA gain of exactly the margin is called no-effect: ${percent(falseNoEffect(COUNT / 5))}`);
console.log(`The estimated runs settle it: ${percent(settledAsEstimated(COUNT))}`);
