import * as z from 'zod';
import { CAVEATS, VERDICTS } from '../../workspace/settings/evaluation';

export const LEDGER_VERSION = 2;

const time = z.iso.datetime({ offset: true }).transform((at) => new Date(at).toISOString());
const stamp = { v: z.literal([1, LEDGER_VERSION]), id: z.string().min(1), at: time };
/** Without `score`, a run scored 1 if it passed and else 0. */
const counts = z.object({ passed: z.number(), failed: z.number(), errored: z.number(), score: z.number().optional() });

/** `path` is the skill's folder, from the project's root, with forward slashes. */
const skillReference = z.object({ name: z.string(), path: z.string() });

/** The text that was measured was not the one in the checkout, as on a branch of the improver's. */
const notCheckedOut = z.boolean().optional();

/** What the result of an evaluation holds for. */
const binding = z.object({
  evaluation: z.string(),
  skill: skillReference,
  content: z.string(),
  notCheckedOut,
  cases: z.string(),
  /** False where only some of the skill's cases were run. */
  allCases: z.boolean(),
  runner: z.object({
    name: z.string(),
    model: z.string().optional(),
    /** A hash of the endpoint, version or command line, which may name the author's own machine. */
    setup: z.string().optional(),
    /** A hash of the command runner's line alone, without the scripts that it names. */
    command: z.string().optional(),
    /** The skill was put in the prompt on request, so the model never chose it. */
    inPrompt: z.boolean().optional(),
  }),
  /** The content hash of each skill that this one was built on, directly or not, by name. `~/` marks a user's own. */
  uses: z.record(z.string(), z.string()),
});

const points = z.object({ points: z.number(), outOf: z.number() });

const measurement = z.object({
  verdict: z.enum(VERDICTS),
  difference: z.number(),
  interval: z.tuple([z.number(), z.number()]),
  with: counts,
  without: counts,
  /** Cases that were chosen but gave no comparison: nothing could grade them, or an arm only erred. */
  casesLeftOut: z.number(),
  /** Why the verdict gives no status. */
  caveat: z.enum(CAVEATS).optional(),
  /** The rubric's dimension 8. */
  score: points.optional(),
});

const prediction = z.object({
  ...stamp,
  type: z.literal('prediction'),
  kind: z.enum(['evaluation', 'improvement', 'work']),
  goal: z.string(),
  action: z.string(),
  success: z.string(),
  skills: z.array(skillReference),
  /** Lessons by id: the file's name without `.md`. */
  lessons: z.array(z.string()),
  /** The command whose exit code is to settle it, named before the work. */
  check: z.string().optional(),
  binding: binding.optional(),
});

const settlement = z.object({
  ...stamp,
  type: z.literal('settlement'),
  entry: z.string(),
  outcome: z.enum(['verified', 'refuted', 'unverified']),
  source: z.enum(['check', 'person', 'judge', 'agent']),
  note: z.string().optional(),
  measurement: measurement.optional(),
});

/** A panel's mark for the rubric's dimension 7. It predicts and settles nothing. */
const architecture = z.object({
  ...stamp,
  type: z.literal('architecture'),
  skill: skillReference,
  content: z.string(),
  notCheckedOut,
  score: points,
});

const admission = z.object({
  ...stamp,
  type: z.literal('admission'),
  skill: skillReference,
  content: z.string(),
  /** Present if the skill was admitted although it failed the gate. */
  override: z.object({ reason: z.string(), failed: z.array(z.enum(['lint', 'cases', 'evidence'])) }).optional(),
});

const move = z.object({
  ...stamp,
  type: z.enum(['archival', 'restoration']),
  skill: skillReference,
  /** Where the archived folder lies, from the project's root. */
  archive: z.string(),
  reason: z.string().optional(),
});

export const ledgerEvent = z.discriminatedUnion('type', [prediction, settlement, architecture, admission, move]);

export type LedgerEvent = z.infer<typeof ledgerEvent>;
export type Prediction = z.infer<typeof prediction>;
export type Settlement = z.infer<typeof settlement>;
export type Binding = z.infer<typeof binding>;
export type Measurement = z.infer<typeof measurement>;
export type Admission = z.infer<typeof admission>;
export type Move = z.infer<typeof move>;
export type SkillReference = z.infer<typeof skillReference>;

export const byTime = (a: { at: string }, b: { at: string }): number => Date.parse(a.at) - Date.parse(b.at);

/** An event before the ledger has given it a version, an id and a time. */
export type Unstamped<Event> = Event extends unknown ? Omit<Event, 'v' | 'id' | 'at'> & { id?: string } : never;
