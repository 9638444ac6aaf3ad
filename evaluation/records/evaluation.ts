import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Action } from '../runners/actions';
import { RUNNER_NAMES, type RunEnd, type RunnerIdentity, type TranscriptEntry, type Usage } from '../runners/runner';

/** `with` holds what is being tried (the skill, the new text, the whole text); `without` what it is set against. */
export const ARMS = ['with', 'without'] as const;
export type Arm = (typeof ARMS)[number];

export const identitySchema: z.ZodType<RunnerIdentity> = z.object({
  name: z.enum([...RUNNER_NAMES, 'harbor']),
  model: z.string().optional(),
  detail: z.string().optional(),
});

export const usageSchema: z.ZodType<Usage> = z.object({
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  costUsd: z.number().optional(),
});

const endSchema: z.ZodType<RunEnd> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('answered') }),
  z.object({ kind: z.literal('exhausted'), limit: z.enum(['time', 'turns', 'output']) }),
  z.object({ kind: z.literal('error'), message: z.string(), fatal: z.boolean() }),
  z.object({ kind: z.literal('contaminated'), evidence: z.string() }),
]);

const transcriptSchema: z.ZodType<TranscriptEntry> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), text: z.string() }),
  z.object({ type: z.literal('user'), text: z.string() }),
  z.object({ type: z.literal('tool'), name: z.string(), input: z.string(), output: z.string(), failed: z.boolean() }),
]);

const programCall = z.object({
  command: z.string(),
  exit: z.number(),
  matched: z.boolean(),
  error: z.string().optional(),
  passedOn: z.boolean().optional(),
});
const toolCall = z.object({ turn: z.int().positive(), name: z.string(), input: z.string(), failed: z.boolean() });

const actionSchema: z.ZodType<Action> = z.discriminatedUnion('type', [
  toolCall.extend({
    type: z.literal('tool'),
    command: z.string().optional(),
    mockCalls: z.array(programCall).optional(),
  }),
  toolCall.extend({ type: z.literal('mcp'), server: z.string(), matched: z.boolean() }),
  programCall.extend({ type: z.literal('mock'), turn: z.int().positive() }),
]);

const gradeSchema = z.object({
  /** A `panel` has compared this run with the run of the same number in the other arm. */
  by: z.enum(['check', 'judge', 'panel']),
  /** The check or the assertion. */
  text: z.string(),
  /** The grade that counts, after any overruling. */
  passed: z.boolean(),
  /** Its share in the run's score; 1 unless given. */
  weight: z.number().positive().optional(),
  /** The run scores 0 where this grade fails. */
  required: z.boolean().optional(),
  evidence: z.string(),
  overruled: z.object({ was: z.boolean(), at: z.string(), note: z.string().optional() }).optional(),
});
export type Grade = z.infer<typeof gradeSchema>;

const keptFileSchema = z.object({
  /** From the run's folder, with forward slashes. */
  path: z.string(),
  /** Its name in `KeptFiles`. Absent for one that is too large, or that holds a secret which cannot be hidden. */
  kept: z.hash('sha256').optional(),
  executable: z.boolean().optional(),
});

const outputFileSchema = keptFileSchema.extend({
  bytes: z.number(),
  /** Absent for a binary or a very large file. */
  text: z.string().optional(),
  /** What a Word, Excel, PowerPoint or PDF file says. */
  documentText: z.string().optional(),
  /** The media type of an image. */
  image: z.string().optional(),
  /** Why there is no text, where its kind has some. */
  unreadable: z.enum(['too-large', 'damaged', 'no-text', 'unpacks-too-large', 'too-costly']).optional(),
});
export type OutputFile = z.infer<typeof outputFileSchema>;

export const runSchema = z.object({
  caseId: z.string(),
  arm: z.enum(ARMS),
  /** Runs are numbered from 1 within their case and arm. */
  number: z.int().positive(),
  /** `errored` and `discarded` measured nothing. `ungraded` awaits a judge, in an unfinished evaluation. */
  outcome: z.enum(['passed', 'failed', 'errored', 'discarded', 'ungraded']),
  end: endSchema,
  /** Why the run could not be graded, where the agent itself ended well. */
  gradingError: z.string().optional(),
  grades: z.array(gradeSchema),
  answer: z.string(),
  /** What the agent made or changed in its folder. */
  files: z.array(outputFileSchema),
  /** What else the folder held at the end, so that it can be built again. Absent where that is not known. */
  folder: z
    .object({
      /** The case's inputs that were as they came. */
      inputs: z.array(z.string()),
      fromSetup: z.array(keptFileSchema),
      folders: z.array(z.string()),
      /** Links, folders such as `.git`, and files that are not kept exactly as they were. */
      notKept: z.array(z.string()),
    })
    .optional(),
  transcript: z.array(transcriptSchema),
  /** All that the checks saw it do, unclipped, where the transcript may leave some out. Absent where nothing was recorded. */
  actions: z.array(actionSchema).optional(),
  /** The programs and scripts that its case mocked. Every call to one is among the actions, under any runner. */
  mocked: z.array(z.string()).optional(),
  /** Its answer to each of the user's messages but the last. */
  earlierAnswers: z.array(z.string()).optional(),
  delivery: z.enum(['triggered', 'not-triggered', 'in-prompt', 'unknown']),
  skillsSeen: z.array(z.string()).optional(),
  startedAt: z.string(),
  durationMs: z.number(),
  attempts: z.int().positive(),
  /** The usage of all attempts together. */
  usage: usageSchema,
  /** Of the judge's model, which also plays a simulated user. */
  judgeUsage: usageSchema.optional(),
  /** The evaluation that made this run, where it is not this one. */
  reusedFrom: z.string().optional(),
});
export type Run = z.infer<typeof runSchema>;

const caseRecordSchema = z.object({
  id: z.string(),
  prompt: z.string(),
  expected: z.string().optional(),
  origin: z.object({ file: z.string(), line: z.number() }),
  hash: z.string(),
  /** The hashes of its task, and of each check that is graded, which tell what grading again must redo. */
  taskHash: z.string().optional(),
  checkHashes: z.array(z.string()).optional(),
  /** `checks` and `judge` grade each run alone; a `panel` compares the arms in pairs; a case with `none` is not run. */
  grading: z.enum(['checks', 'judge', 'panel', 'none']),
  /** Graders that we cannot run, and assertions for which there was no judge. */
  notGraded: z.array(z.string()),
  /** Keys of the case that are not read; a blocking one keeps it from being run. */
  ignoredKeys: z.array(z.string()).optional(),
  blockingKeys: z.array(z.string()).optional(),
  /** Its own time limit, in place of the evaluation's. */
  timeoutSeconds: z.number().optional(),
  /** The most messages that the user sends after the prompt, and how many of them a model writes. */
  laterTurns: z.int().positive().optional(),
  simulatedTurns: z.int().positive().optional(),
  /** True where the case's checks pass an agent that says and does nothing. */
  passesEmpty: z.boolean().optional(),
});
export type CaseRecord = z.infer<typeof caseRecordSchema>;

const skillRecordSchema = z.object({
  name: z.string(),
  /** The path of SKILL.md from the project's root, with forward slashes. */
  path: z.string(),
  /** The skill's content, as `skillHash` gives it; in an evaluation, that of the with arm. */
  hash: z.string(),
});
export type SkillRecord = z.infer<typeof skillRecordSchema>;

/** `evaluation.json`: all that is stored of an evaluation but its runs, which have a file each. */
export const setupSchema = z.object({
  version: z.literal(2),
  id: z.string(),
  /**
   * `effect` compares the skill with none, `edit` a new text with an old one, `change` the folder with its state at a
   * commit, and `section` the text with one section removed. A `drill` has the with arm alone, and `line` sets it
   * against the text without the drilled line.
   */
  kind: z.enum(['effect', 'edit', 'change', 'section', 'drill', 'line']),
  /** The removed section's heading, what the edit was, or the git revision as it was named. */
  label: z.string().optional(),
  /** For a change: the commit, the path that SKILL.md had if it has moved since, and the skill's files that differ. */
  against: z
    .object({ commit: z.string(), movedFrom: z.string().optional(), changedFiles: z.array(z.string()) })
    .optional(),
  skill: skillRecordSchema,
  /** The content in the without arm. Absent where that arm has no skill. */
  withoutHash: z.string().optional(),
  /** The content of the skills that it uses, which both arms had. */
  usedSkillsHash: z.string().optional(),
  cases: z.array(caseRecordSchema),
  /** `casesHash` of the cases here. It equals that of the skill's own only where all of them were chosen. */
  casesHash: z.string(),
  runner: identitySchema,
  judge: identitySchema.optional(),
  /** The runner's flags, so that the evaluation can be resumed without them. Never a key. */
  runnerFlags: z.record(z.string(), z.unknown()).optional(),
  /** What the runner did to keep the skill out of the without arm. */
  isolation: z.array(z.string()),
  timeoutMs: z.number(),
  maxTurns: z.number(),
  panelSize: z.int().positive(),
  /** A run scores the weighted share of its grades that passed; or 1 if all did, and else 0. */
  scoring: z.enum(['weighted', 'all-or-nothing']),
  runsPerCase: z.int().positive(),
  /** Present where it may stop early. If it did, `runsPerCase` is lower. */
  plannedRunsPerCase: z.int().positive().optional(),
  /** The number of the planned analysis: 1 at first, and one more each time that runs are added. */
  look: z.int().positive(),
  /** How many analyses earlier evaluations made of the same question. */
  earlierLooks: z.int().positive().optional(),
  /** The same count, where none of them found a gain. Absent where one did, or the caller keeps its own error rate. */
  earlierMisses: z.int().min(0).optional(),
  /** The chance that this analysis calls a skill that does nothing `helps`; and the same again for `hurts`. */
  level: z.number().gt(0).lt(0.5),
  /** The smallest difference that matters. */
  margin: z.number().gt(0).lt(1),
  shard: z.object({ index: z.int().positive(), count: z.int().positive() }).optional(),
  /** Its runs are those of another evaluation, graded again. The cases that they cannot stand for are left out. */
  regraded: z.object({ from: z.string(), leftOut: z.array(z.string()) }).optional(),
  /** The evaluation reuses no stored baseline runs. */
  fresh: z.boolean().optional(),
  /** `running` is also what a killed evaluation is left as. */
  state: z.enum(['running', 'stopped', 'finished']),
  stoppedBy: z.enum(['cancel', 'time', 'cost', 'error']).optional(),
  startedAt: z.string(),
  finishedAt: z.string().optional(),
});
export type EvaluationSetup = z.infer<typeof setupSchema>;

export const evaluationSchema = setupSchema.extend({ runs: z.array(runSchema) });

/** An evaluation and its runs, ordered by case, number and arm. `summarize` turns it into a result. */
export type Evaluation = z.infer<typeof evaluationSchema>;

/** Ids sort by time, and are safe as folder names. */
export function newId(time: string, suffix: string = randomBytes(4).toString('hex')): string {
  return `${time.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}-${suffix}`;
}

/** Whether it is resumed and extended on its own. The runs of a section or an edit belong to their study. */
export function canContinue(kind: EvaluationSetup['kind']): boolean {
  return kind === 'effect' || kind === 'change';
}

/** A drill's runs are staged, and count as followed or ignored. They are no ordinary runs, and have no verdict. */
export function isOfDrill({ kind }: Pick<EvaluationSetup, 'kind'>): boolean {
  return kind === 'drill' || kind === 'line';
}
