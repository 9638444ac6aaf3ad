import * as z from 'zod';

export const VERDICTS = ['helps', 'hurts', 'no-effect', 'inconclusive'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** From the most lenient. Each fails the verdict of its name and those before it. */
/** The causes for which a verdict gives no status. */
export const CAVEATS = ['limit', 'never-loaded', 'both-fail', 'ungraded'] as const;
export type CaveatCode = (typeof CAVEATS)[number];

export const GATES = ['never', 'hurts', 'no-effect', 'inconclusive'] as const;
export type Gate = (typeof GATES)[number];

export function failsGate(verdict: Verdict, gate: Gate): boolean {
  return verdict !== 'helps' && GATES.indexOf(verdict) <= GATES.indexOf(gate);
}

const count = z.int().positive();

export const evaluationSettings = z.strictObject({
  runs: count
    .max(1000)
    .optional()
    .describe(
      'Exactly this many runs of each case in each arm. Without it, at most 5: an evaluation stops once it has a verdict.',
    ),
  concurrency: count.max(64).default(2).describe('How many runs go on at once.'),
  timeoutSeconds: z.number().positive().max(86_400).default(300).describe('An agent that takes longer has failed.'),
  maxTurns: count.default(30).describe('An agent that takes more turns has failed.'),
  retries: z.int().min(0).max(10).default(2).describe('Further attempts at a run that ends in an error.'),
  panelSize: count
    .max(9)
    .refine((size) => size % 2 === 1, 'must be odd, so that there is a majority')
    .default(3)
    .describe('Judges on a panel: an odd number.'),
  margin: z
    .number()
    .gt(0)
    .lt(1)
    .default(0.1)
    .describe('The smallest difference in score that matters. `no-effect` means that it is ruled out.'),
  maxRuns: count.default(1000).describe('A command that would make more runs is refused.'),
  maxMinutes: z.number().positive().max(10_080).optional().describe('Stop after this long. It can be resumed.'),
  maxCostUsd: z.number().positive().optional().describe('Start no run once the runner has reported this cost.'),
  include: z
    .array(z.string().trim().min(1))
    .default([])
    .describe(
      "Files that belong to a skill though git ignores them or they are linked from outside it, as globs from the skill's folder or this file's.",
    ),
  failOn: z.enum(GATES).default('hurts').describe('Exit with 1 on this verdict or a worse one.'),
});

export type EvaluationSettings = z.infer<typeof evaluationSettings>;
