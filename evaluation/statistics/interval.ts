import { type Counts, type Stratum, sizeOf, sum } from './exact-test';
import { bisect, criticalValue } from './normal';

const rateOf = (counts: Counts): number => counts.passed / sizeOf(counts);
const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));
const totalWeight = (strata: Stratum[]): number => sum(strata.map(({ weight = 1 }) => weight));

/** An arm's pass rate, with each case counting the same however many of its runs were measured. */
export function meanRate(strata: Stratum[], arm: 'with' | 'without'): number {
  if (strata.length === 0) return 0;
  return sum(strata.map((stratum) => (stratum.weight ?? 1) * rateOf(stratum[arm]))) / totalWeight(strata);
}

/** The with arm's likeliest rate given the true difference: the root of Miettinen and Nurminen's cubic. */
function likeliestRate(stratum: Stratum, delta: number): number {
  const [p, q] = [rateOf(stratum.with), rateOf(stratum.without)];
  const ratio = sizeOf(stratum.without) / sizeOf(stratum.with);
  const a = 1 + ratio;
  const b = -(a + p + ratio * q + delta * (ratio + 2)) / a;
  const c = (delta * delta + delta * (2 * p + a) + p + ratio * q) / a;
  const d = (-p * delta * (1 + delta)) / a;
  const v = (b * b * b) / 27 - (b * c) / 6 + d / 2;
  const u = Math.sqrt(Math.max(0, (b * b) / 9 - c / 3));
  const root = u === 0 ? 0 : 2 * u * Math.cos((Math.PI + Math.acos(clamp(v / (u * u * u), -1, 1))) / 3);
  return clamp(root - b / 3, Math.max(0, delta), Math.min(1, 1 + delta));
}

function varianceAt(stratum: Stratum, delta: number): number {
  const [m, n] = [sizeOf(stratum.with), sizeOf(stratum.without)];
  const p = likeliestRate(stratum, delta);
  const q = p - delta;
  return (((p * (1 - p)) / m + (q * (1 - q)) / n) * (m + n)) / (m + n - 1);
}

/** Of the difference in pass rate, were `delta` the true one. */
export function standardError(strata: Stratum[], delta: number): number {
  return Math.sqrt(sum(strata.map((s) => (s.weight ?? 1) ** 2 * varianceAt(s, delta)))) / totalWeight(strata);
}

/**
 * The stratified score interval of Miettinen and Nurminen, missing on each side with a chance of about `level`. Unlike
 * a bootstrap or a Wald interval, it keeps its width when every run passes or every run fails.
 */
export function scoreInterval(strata: Stratum[], level: number): [number, number] {
  if (strata.length === 0) return [-1, 1];
  const difference = meanRate(strata, 'with') - meanRate(strata, 'without');
  const reach = criticalValue(level);
  const plausible = (delta: number): boolean => Math.abs(difference - delta) <= reach * standardError(strata, delta);
  return [bisect(difference, -1, plausible), bisect(difference, 1, plausible)];
}
