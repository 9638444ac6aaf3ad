import { sum } from '../../workspace/sum';
import { bisect, criticalValue } from './normal';
import { type Counts, type Stratum, sizeOf } from './strata';

export interface Moments {
  size: number;
  mean: number;
  /** How much less the scores vary than passes and failures with the same mean would. */
  slack: number;
}

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));
const totalWeight = (strata: Stratum<unknown>[]): number => sum(strata.map(({ weight = 1 }) => weight));

export function momentsOf(counts: Counts): Moments {
  const { passed, partial = [] } = counts;
  const size = sizeOf(counts);
  return { size, mean: (passed + sum(partial)) / size, slack: sum(partial.map((score) => score * (1 - score))) / size };
}

/** An arm's score, with each case counting the same however many of its runs were measured. */
export function meanScore(strata: Stratum[], arm: 'with' | 'without'): number {
  if (strata.length === 0) return 0;
  return sum(strata.map((stratum) => (stratum.weight ?? 1) * momentsOf(stratum[arm]).mean)) / totalWeight(strata);
}

/** The with arm's likeliest mean given the true difference: the root of Miettinen and Nurminen's cubic. */
function likeliestMean(stratum: Stratum<Moments>, delta: number): number {
  const [p, q] = [stratum.with.mean, stratum.without.mean];
  const ratio = stratum.without.size / stratum.with.size;
  const a = 1 + ratio;
  const b = -(a + p + ratio * q + delta * (ratio + 2)) / a;
  const c = (delta * delta + delta * (2 * p + a) + p + ratio * q) / a;
  const d = (-p * delta * (1 + delta)) / a;
  const v = (b * b * b) / 27 - (b * c) / 6 + d / 2;
  const u = Math.sqrt(Math.max(0, (b * b) / 9 - c / 3));
  const root = u === 0 ? 0 : 2 * u * Math.cos((Math.PI + Math.acos(clamp(v / (u * u * u), -1, 1))) / 3);
  return clamp(root - b / 3, Math.max(0, delta), Math.min(1, 1 + delta));
}

/** The variance of both arms' scores together, as a share of that of passes and failures with the same mean. */
function dispersionOf({ with: a, without: b }: Stratum<Moments>): number {
  const pooled = (key: 'mean' | 'slack'): number => (a[key] * a.size + b[key] * b.size) / (a.size + b.size);
  return pooled('slack') > 0 ? 1 - pooled('slack') / (pooled('mean') * (1 - pooled('mean'))) : 1;
}

function varianceAt(stratum: Stratum<Moments>, delta: number): number {
  const dispersion = dispersionOf(stratum);
  const varianceOf = ({ size, mean: seen }: Moments, mean: number): number => {
    // Runs that all scored alike do not rule out a rare 0 or 1, which is what would move their mean this far.
    const fromRareRuns = mean > seen ? (mean - seen) * (1 - mean) : (seen - mean) * mean;
    return Math.max(dispersion * mean * (1 - mean), fromRareRuns) / size;
  };
  const mean = likeliestMean(stratum, delta);
  const size = stratum.with.size + stratum.without.size;
  return ((varianceOf(stratum.with, mean) + varianceOf(stratum.without, mean - delta)) * size) / (size - 1);
}

/** The standard error of the difference in score, assuming that `delta` is the true difference. */
export function standardError(strata: Stratum<Moments>[], delta: number): number {
  return Math.sqrt(sum(strata.map((s) => (s.weight ?? 1) ** 2 * varianceAt(s, delta)))) / totalWeight(strata);
}

/**
 * The stratified interval of Miettinen and Nurminen, with its variance scaled to that of the scores. It misses on each
 * side with a chance of about `level`. Unlike a bootstrap or a Wald interval, it keeps its width when all runs agree.
 */
export function scoreInterval(strata: Stratum[], level: number): [number, number] {
  if (strata.length === 0) return [-1, 1];
  const difference = meanScore(strata, 'with') - meanScore(strata, 'without');
  const moments = strata.map((s) => ({ ...s, with: momentsOf(s.with), without: momentsOf(s.without) }));
  const reach = criticalValue(level);
  const plausible = (delta: number): boolean => Math.abs(difference - delta) <= reach * standardError(moments, delta);
  return [bisect(difference, -1, plausible), bisect(difference, 1, plausible)];
}
