/** The point in a range at which a test turns from true to false. */
export function bisect(from: number, to: number, holds: (value: number) => boolean): number {
  let [inside, outside] = [from, to];
  for (let step = 0; step < 32; step++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return outside;
}

/** The chance that a standard normal value exceeds `z`, by the Taylor series of its integral. */
function upperTail(z: number): number {
  let total = 0;
  for (let term = z, odd = 1; total + term !== total; odd += 2, term *= (z * z) / odd) total += term;
  return 0.5 - (total * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

/** The standard normal value that is exceeded with this chance. */
export function criticalValue(level: number): number {
  return bisect(0, 7, (z) => upperTail(z) > level);
}
