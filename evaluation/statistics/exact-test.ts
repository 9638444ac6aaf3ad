export interface Counts {
  passed: number;
  failed: number;
}

/** Runs that differ only in their arm: those of one case, or one pair that a panel compared. */
export interface Stratum {
  with: Counts;
  without: Counts;
  /** Its share in the difference; 1 unless given. */
  weight?: number;
}

export const sizeOf = ({ passed, failed }: Counts): number => passed + failed;

/** The chances of a count from `least` upwards. */
interface Distribution {
  least: number;
  chances: number[];
}

/** How many of a stratum's passes would fall in the with arm, were the arms dealt at random. */
function hypergeometric(stratum: Stratum): Distribution {
  const [drawn, left] = [sizeOf(stratum.with), sizeOf(stratum.without)];
  const passes = stratum.with.passed + stratum.without.passed;
  const least = Math.max(0, passes - left);
  // In logarithms, since the binomial coefficients of a few hundred runs overflow.
  const logs = [0];
  for (let k = least, log = 0; k < Math.min(drawn, passes); k++) {
    log += Math.log(((passes - k) * (drawn - k)) / ((k + 1) * (left - passes + k + 1)));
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

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * The exact Cochran-Mantel-Haenszel test: the chance of at least (`helps`) or at most (`hurts`) this many passes in the
 * with arm, were the arms shuffled within each stratum. With one stratum it is Fisher's test; with pairs, the sign test.
 */
export function exactTest(strata: Stratum[]): { helps: number; hurts: number } {
  const { least, chances } = strata.map(hypergeometric).reduce(convolve, { least: 0, chances: [1] });
  const seen = sum(strata.map((stratum) => stratum.with.passed)) - least;
  return { helps: Math.min(1, sum(chances.slice(seen))), hurts: Math.min(1, sum(chances.slice(0, seen + 1))) };
}
