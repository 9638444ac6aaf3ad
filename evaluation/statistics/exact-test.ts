import { sum } from '../../workspace/sum';
import { type Counts, partialScores, type Stratum, sizeOf } from './strata';

/** The chances of a whole number from `least` upwards. */
interface Distribution {
  least: number;
  chances: number[];
}

/** Scores are counted in at most this many steps. The work grows with runs times steps, so many runs get fewer. */
const STEPS = { most: 60, least: 5, timesRuns: 6000 };
/** Assignments of runs to arms that are less likely than this are skipped, to bound the work. */
const NEGLIGIBLE = 1e-20;

/** How many `marked` items are among those drawn at random from `all`. */
function hypergeometric(all: number, marked: number, drawn: number): Distribution {
  const left = all - drawn;
  const least = Math.max(0, marked - left);
  // Work in logarithms, because the binomial coefficients of a few hundred runs overflow.
  const logs = [0];
  for (let k = least, log = 0; k < Math.min(drawn, marked); k++) {
    log += Math.log(((marked - k) * (drawn - k)) / ((k + 1) * (left - marked + k + 1)));
    logs.push(log);
  }
  const peak = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - peak));
  const total = sum(weights);
  return { least, chances: weights.map((weight) => weight / total) };
}

function convolve(a: Distribution, b: Distribution): Distribution {
  const chances = new Array<number>(a.chances.length + b.chances.length - 1).fill(0);
  a.chances.forEach((x, i) => {
    b.chances.forEach((y, j) => {
      chances[i + j] = (chances[i + j] ?? 0) + x * y;
    });
  });
  return { least: a.least + b.least, chances };
}

/** The fewest steps that hold every score. Where none does, rounding treats both arms alike, so the test stays exact. */
function stepsFor(strata: Stratum[]): number {
  const scores = [...new Set(strata.flatMap(partialScores))];
  const runs = sum(strata.map((stratum) => sizeOf(stratum.with) + sizeOf(stratum.without)));
  const most = Math.max(STEPS.least, Math.min(STEPS.most, Math.floor(STEPS.timesRuns / runs)));
  const fits = (steps: number): boolean => scores.every((s) => Math.abs(s * steps - Math.round(s * steps)) < 1e-6);
  return Array.from({ length: most }, (_, index) => index + 1).find(fits) ?? most;
}

/** The scores of the runs that scored anything, in whole steps. */
function inSteps({ passed, partial = [] }: Counts, steps: number): number[] {
  return [...new Array<number>(passed).fill(steps), ...partial.map((score) => Math.round(score * steps))];
}

/** The with arm's total score, were a stratum's runs dealt to the arms at random. Equal scores are dealt together. */
function shuffledTotal(stratum: Stratum, steps: number): Distribution {
  const size = sizeOf(stratum.with);
  const scores = [...inSteps(stratum.with, steps), ...inSteps(stratum.without, steps)];
  let undealt = size + sizeOf(stratum.without);
  // For each number of runs that the with arm has been dealt, the chance of each total.
  let states = new Map([[0, Float64Array.of(1)]]);
  for (const score of new Set(scores)) {
    const alike = scores.filter((each) => each === score).length;
    const next = new Map<number, Float64Array<ArrayBuffer>>();
    for (const [dealt, totals] of states) {
      const { least, chances } = hypergeometric(undealt, alike, size - dealt);
      const rows = chances.map((_, index) => {
        const count = dealt + least + index;
        const row = next.get(count) ?? new Float64Array(count * steps + 1);
        next.set(count, row);
        return row;
      });
      totals.forEach((chance, total) => {
        if (chance < NEGLIGIBLE) return;
        rows.forEach((row, index) => {
          const at = total + (least + index) * score;
          row[at] = (row[at] ?? 0) + chance * (chances[index] ?? 0);
        });
      });
    }
    states = next;
    undealt -= alike;
  }
  // The runs that are left scored 0, and fill the arm's other places.
  const rows = [...states.values()];
  const chances = Array.from({ length: size * steps + 1 }, (_, total) => sum(rows.map((row) => row[total] ?? 0)));
  const least = chances.findIndex(Boolean);
  return { least, chances: chances.slice(least, chances.findLastIndex(Boolean) + 1) };
}

/**
 * The exact stratified permutation test: the chance of at least (`helps`) or at most (`hurts`) this total score in the
 * with arm, were the arms shuffled within each stratum. Whole runs are shuffled, so a run's grades may depend on each
 * other in any way. With scores of 0 and 1 it is the exact Cochran-Mantel-Haenszel test. Lancaster's mid-p value counts
 * only half the chance of exactly this total.
 */
export function exactTest(strata: Stratum[], midP = false): { helps: number; hurts: number } {
  const steps = stepsFor(strata);
  const totals = strata.map((stratum) => shuffledTotal(stratum, steps));
  const { least, chances } = totals.reduce(convolve, { least: 0, chances: [1] });
  const seen = sum(strata.flatMap((stratum) => inSteps(stratum.with, steps))) - least;
  const tied = (chances[seen] ?? 0) / (midP ? 2 : 1);
  const tail = (holds: (total: number) => boolean): number =>
    Math.min(1, tied + sum(chances.filter((_, at) => holds(at))));
  return { helps: tail((total) => total > seen), hurts: tail((total) => total < seen) };
}
