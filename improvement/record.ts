import * as z from 'zod';
import { architectureSchema } from '../evaluation/grading/judging/architecture';
import { ARMS, identitySchema, usageSchema } from '../evaluation/records/evaluation';
import { effectPoints } from '../evaluation/results/score';
import { triggerResultSchema } from '../evaluation/studies/triggers';
import { tenths } from '../rubric/score';
import { VERDICTS } from '../workspace/settings/evaluation';
import { changeSchema, combined, type Edit } from './files/changes';
import { DIMENSIONS, gainBetween, scorecardSchema } from './scorecard';

const tallySchema = z.object({
  passed: z.number(),
  failed: z.number(),
  errored: z.number(),
  score: z.number().optional(),
});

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
  /** What got worse while the score rose. */
  regressed: z.string().optional(),
  source: z.enum(['check', 'judge']),
  cases: z.array(z.object({ id: z.string(), with: tallySchema, without: tallySchema })),
  warnings: z.array(z.string()),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** Pairs of answers that the candidate won, lost and drew, by the majority of the judges. */
const panelSchema = z.object({
  judges: z.number(),
  won: z.number(),
  lost: z.number(),
  tied: z.number(),
  /** Why a pair could not be compared. */
  error: z.string().optional(),
});
export type PanelCount = z.infer<typeof panelSchema>;

/** A comparison. It is stored before its first run, so that a killed process loses no runs and refunds no significance level. */
const trialSchema = z.object({
  level: z.number(),
  runsPerCase: z.number(),
  /** A hash of the cases and the runner. */
  setup: z.string(),
  evaluation: z.string().optional(),
  /** For trigger tests, the arms that are finished. */
  triggers: z.partialRecord(z.enum(ARMS), triggerResultSchema).optional(),
  evidence: evidenceSchema.optional(),
  /** The time of the earlier attempt whose result this one reuses. */
  repeats: z.string().optional(),
});
export type Trial = z.infer<typeof trialSchema>;

const OBJECTIONS = [
  'unchanged',
  'renamed',
  'leak',
  'too-long',
  'lint-error',
  'beyond-description',
  'suppression',
  'tried-before',
] as const;
export type ObjectionCode = (typeof OBJECTIONS)[number];

/** `text` is what a case shares, and `quote` the whole lines that hold it, from `line` on. */
const leakSchema = z.object({
  caseId: z.string(),
  text: z.string(),
  path: z.string(),
  line: z.int(),
  quote: z.string(),
});
export type PlacedLeak = z.infer<typeof leakSchema>;

const attemptSchema = z.object({
  /** This is also the id of its ledger entry. */
  id: z.string(),
  /** A round has more than one attempt where the editor was sent back or the author edited. */
  round: z.int().positive(),
  by: z.enum(['editor', 'author']),
  dimension: z.enum(DIMENSIONS).optional(),
  at: z.string(),
  current: z.string(),
  candidate: z.string(),
  /** The files beside SKILL.md that it changes. */
  files: z.array(changeSchema).default([]),
  /** The lines that share text with a case, and that the author said belong in the skill. */
  vouchedFor: z.array(leakSchema).optional(),
  /** The teacher's advice. */
  direction: z.string().optional(),
  lessons: z.array(z.string()),
  before: scorecardSchema,
  /** Holds only the rules' scores until the candidate is kept, and then everything that was measured. */
  after: scorecardSchema,
  objection: z.object({ code: z.enum(OBJECTIONS), message: z.string(), leak: leakSchema.optional() }).optional(),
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
  /** Version 1 held SKILL.md alone, so the defaults of the fields for other files are its whole migration. */
  version: z.literal([1, 2]).transform(() => 2),
  id: z.string(),
  /** `path` is that of SKILL.md from the top of the repository. */
  skill: z.object({ name: z.string(), path: z.string() }),
  /** What is improved: the whole text against cases, or the description against trigger queries. */
  subject: z.enum(['skill', 'description']),
  /** The author's own candidate, used instead of a model's. */
  candidate: z.string().optional(),
  /** The files beside SKILL.md that it changes. */
  candidateFiles: z.array(changeSchema).default([]),
  /** Whether that candidate is an edit that the author's files held when the loop began. */
  isWorkingText: z.boolean().optional(),
  /** The files that the author's own already had as the candidate has them. */
  alreadyInFiles: z.array(z.string()).optional(),
  branch: z.string(),
  base: z.string(),
  /** How the skill that the loop began with differs from `base`. */
  uncommitted: z.array(changeSchema).default([]),
  /** The hash of that skill, its SKILL.md, and the size of all its text files. */
  content: z.string(),
  original: z.string(),
  textBytes: z.number().optional(),
  worktree: z.string().optional(),
  /** `seen` are the keys of the prompts that the editor may learn from. */
  split: z.object({
    setup: z.string(),
    learning: z.array(z.string()),
    heldOut: z.array(z.string()),
    seen: z.array(z.string()),
  }),
  runner: identitySchema,
  judge: identitySchema.optional(),
  runnerFlags: z.record(z.string(), z.unknown()).optional(),
  rounds: z.int().positive(),
  /** Runs of each case in each arm, where the author chose. */
  runs: z.int().positive().optional(),
  /** The id of the evaluation with and without the skill for each accepted text, by the text's key. */
  effects: z.record(z.string(), z.string()),
  before: scorecardSchema.optional(),
  after: scorecardSchema.optional(),
  /** What the architecture panel said of each text, by its key; `null` where it gave no usable answer. */
  architecture: z.record(z.string(), architectureSchema.nullable()),
  attempts: z.array(attemptSchema),
  stoppedBy: z
    .enum(['small-gain', 'round-limit', 'budget', 'author', 'nothing-to-mend', 'errors', 'one-candidate'])
    .optional(),
  /** Whether a cap on time or money stopped the last session. */
  outOfBudget: z.boolean().optional(),
  /** The comparison of the final text with the original on all cases. */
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

export function isWorse(evidence: Evidence | undefined): boolean {
  return evidence?.verdict === 'hurts' || evidence?.regressed !== undefined;
}

/** Whether the loop kept a change that the regression run did not find worse. */
export function isWorthTaking(loop: Loop): boolean {
  return keptAttempts(loop).length > 0 && !isWorse(loop.regression?.evidence);
}

/** The text that the next candidate must beat. */
export function currentText(loop: Loop): string {
  return keptAttempts(loop).at(-1)?.candidate ?? loop.original;
}

/** All that was kept, as one edit of the skill that the loop began with. */
export function keptEdit(loop: Loop): Edit {
  const files = combined(keptAttempts(loop).flatMap((attempt) => attempt.files));
  return { current: loop.original, candidate: currentText(loop), files };
}

/** The attempt that tested an edit in the author's own files. */
export function workingEdit({ isWorkingText, attempts: [first] }: Loop): Attempt | undefined {
  return isWorkingText && first?.objection?.code !== 'unchanged' ? first : undefined;
}

/** What a candidate gains in the score. A change in the runs' score counts only where the test has shown it. */
export function pointsGained({ before, after, trial, objection }: Attempt): number {
  if (objection) return 0;
  const { verdict, difference = 0 } = trial?.evidence ?? {};
  const isShown = verdict === 'helps' || verdict === 'hurts';
  const effect = isShown ? effectPoints({ verdict: 'helps', difference: Math.abs(difference) }).points : 0;
  return tenths(gainBetween({ ...before, effect: undefined }, after) + Math.sign(difference) * effect);
}
