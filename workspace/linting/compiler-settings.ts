/**
 * The rules are thousands of small functions, each of them lukewarm. Left to itself, V8 spends more time optimising
 * them than that saves: a third of all the work on a large tree.
 */
const FLAGS = ['--no-turbo-inlining', '--wasm-tiering-budget=100000000'];
/** Later versions lack this flag, and would complain of it. */
const FLAGS_OF_VERSION_11 = ['--interrupt-budget=400000'];

/** Has V8 optimise less, in every thread of this process. */
export function optimiseSparingly(): void {
  // Loaded here, since linting one skill is over before it would gain.
  const v8: typeof import('node:v8') = require('node:v8');
  const flags = process.versions.v8.startsWith('11.') ? [...FLAGS, ...FLAGS_OF_VERSION_11] : FLAGS;
  for (const flag of flags) v8.setFlagsFromString(flag);
}
