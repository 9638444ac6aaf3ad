import { setFlagsFromString } from 'node:v8';

/**
 * V8 would compile each pattern twice: to bytecode, and to machine code at its second use. This holds for patterns that
 * are made later. `--no-regexp-tier-up` would crash the process on one that has already run.
 */
const PATTERNS_ONCE = '--regexp-tier-up-ticks=0';
/** The rules are thousands of small functions. Inlining them takes V8 longer than it saves. */
const NO_INLINING = '--no-turbo-inlining';
/** So does optimising those that are only lukewarm, when no core is idle. Later versions of V8 lack this flag. */
const OPTIMISE_LATE = process.versions.v8.startsWith('11.') ? ['--interrupt-budget=400000'] : [];
/** The garbage of old checks would pile up to several times what is in use. */
const SMALL_HEAP = ['--heap-growing-percent=20', '--semi-space-growth-factor=1'];
/** On a large tree, V8 would let each thread's heap grow to four times what is in use. */
const DOUBLE_HEAP = '--heap-growing-percent=100';

const FLAGS = {
  batch: [PATTERNS_ONCE, NO_INLINING, ...OPTIMISE_LATE, DOUBLE_HEAP],
  typing: [PATTERNS_ONCE, NO_INLINING, ...SMALL_HEAP],
};

/** Sets how hard V8 compiles, in every thread of this process. Left to itself, it spends a third of the time on that. */
export function tuneCompilerFor(work: keyof typeof FLAGS): void {
  for (const flag of FLAGS[work]) setFlagsFromString(flag);
}
