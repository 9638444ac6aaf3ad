import * as z from 'zod';
import { identitySchema, usageSchema } from '../evaluation/record';
import { VERDICTS } from '../workspace/settings/evaluation';
import { DIMENSIONS, scorecardSchema } from './scorecard';

const tallySchema = z.object({ passed: z.number(), failed: z.number(), errored: z.number() });

/** A new text (`with`) against an old one (`without`). */
const evidenceSchema = z.object({
  verdict: z.enum(VERDICTS),
  difference: z.number(),
  interval: z.tuple([z.number(), z.number()]),
  confidence: z.number(),
  /** The exact test's chance of so good a result from a text that is no better. */
  p: z.number(),
  with: tallySchema,
  without: tallySchema,
  /** Why there is no verdict. */
  withheld: z.string().optional(),
  source: z.enum(['check', 'judge']),
  cases: z.array(z.object({ id: z.string(), with: tallySchema, without: tallySchema })),
  warnings: z.array(z.string()),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** Pairs of answers that the candidate won, lost and drew, by the majority of the judges. */
const panelSchema = z.object({ judges: z.number(), won: z.number(), lost: z.number(), tied: z.number() });
export type PanelCount = z.infer<typeof panelSchema>;

/** A comparison, stored before its first run so that a kill neither loses its runs nor gives its level back. */
const trialSchema = z.object({
  level: z.number(),
  runsPerCase: z.number(),
  /** A hash of the cases and the runner. */
  setup: z.string(),
  evaluation: z.string().optional(),
  evidence: evidenceSchema.optional(),
  /** When it was made, where an earlier attempt with the same candidate made it. */
  repeats: z.string().optional(),
});
export type Trial = z.infer<typeof trialSchema>;

const OBJECTIONS = ['unchanged', 'renamed', 'leak', 'too-long', 'lint-error', 'suppression', 'tried-before'] as const;
export type ObjectionCode = (typeof OBJECTIONS)[number];

const attemptSchema = z.object({
  /** Also its entry in the ledger. */
  id: z.string(),
  /** A round has more than one attempt where the editor was sent back or the author edited. */
  round: z.int().positive(),
  by: z.enum(['editor', 'author']),
  dimension: z.enum(DIMENSIONS).optional(),
  at: z.string(),
  current: z.string(),
  candidate: z.string(),
  /** The teacher's. */
  direction: z.string().optional(),
  lessons: z.array(z.string()),
  before: scorecardSchema,
  after: scorecardSchema,
  objection: z.object({ code: z.enum(OBJECTIONS), message: z.string() }).optional(),
  trial: trialSchema.optional(),
  panel: panelSchema.optional(),
  ruling: z.enum(['verified', 'unverified', 'no-gain', 'worse', 'unmeasured', 'refused']).optional(),
  decision: z.enum(['kept', 'reverted']).optional(),
  reason: z.string().optional(),
  commit: z.string().optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;
export type Ruling = NonNullable<Attempt['ruling']>;

/** `loop.json`: all that is needed to go on after a kill, and to draw the result card. */
export const loopSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  /** `path` is that of SKILL.md from the top of the repository. */
  skill: z.object({ name: z.string(), path: z.string() }),
  /** What is improved: the whole text against cases, or the description against trigger queries. */
  subject: z.enum(['skill', 'description']),
  /** The author's own, in place of a model's. */
  candidate: z.string().optional(),
  branch: z.string(),
  base: z.string(),
  /** The content of the skill at `base`. */
  content: z.string(),
  original: z.string(),
  worktree: z.string().optional(),
  /** `seen` are the keys of the prompts that the editor may learn from. */
  split: z
    .object({
      setup: z.string(),
      learning: z.array(z.string()),
      heldOut: z.array(z.string()),
      seen: z.array(z.string()),
    })
    .optional(),
  runner: identitySchema,
  judge: identitySchema.optional(),
  runnerFlags: z.record(z.string(), z.unknown()).optional(),
  rounds: z.int().positive(),
  /** Runs of each case in each arm, where the author chose. */
  runs: z.int().positive().optional(),
  /** Evaluations other than the trials, by what they are for. */
  evaluations: z.record(z.string(), z.string()),
  before: scorecardSchema.optional(),
  after: scorecardSchema.optional(),
  /** What the architecture panel said of each text, by its hash. */
  architecture: z.record(z.string(), z.object({ points: z.number(), outOf: z.number(), remarks: z.array(z.string()) })),
  attempts: z.array(attemptSchema),
  stoppedBy: z.enum(['small-gain', 'round-limit', 'budget', 'author', 'nothing-to-mend', 'one-candidate']).optional(),
  /** All the cases: the final text against the original. */
  regression: trialSchema.optional(),
  usage: usageSchema,
  startedAt: z.string(),
  /** Absent while it runs, and after a kill. */
  finishedAt: z.string().optional(),
});
export type Loop = z.infer<typeof loopSchema>;

export function keptAttempts({ attempts }: Loop): Attempt[] {
  return attempts.filter(({ decision }) => decision === 'kept');
}

/** The text that the next candidate must beat. */
export function currentText(loop: Loop): string {
  return keptAttempts(loop).at(-1)?.candidate ?? loop.original;
}
