import { dirname, join } from 'node:path';
import * as z from 'zod';
import { atifEvents } from '../../workspace/atif';
import { clip } from '../../workspace/excerpt';
import { optionalText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { type Arm, type Grade, type Run, runSchema } from '../records/evaluation';
import type { Slot } from '../records/slots';
import type { RunEnd, TranscriptEntry } from '../runners/runner';
import { shownTranscript } from '../runners/sanitize';
import { withoutSecrets } from '../runners/secrets';
import { readStored } from '../store/store';

/** Harbor writes `null` for what it does not know. */
const known = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

const time = known(z.string().refine((text) => !Number.isNaN(Date.parse(text))));

/** The part that we read of Harbor's `TrialResult`, a trial's `result.json`. */
export const trialSchema = z.object({
  schema_version: z.literal(1).optional(),
  id: z.string().optional(),
  task_name: z.string(),
  trial_name: z.string(),
  task_checksum: known(z.string()),
  task_id: known(z.object({ path: known(z.string()) })),
  config: known(z.object({ agent: known(z.object({ skills: known(z.array(z.string())) })) })),
  agent_info: z.object({
    name: z.string(),
    version: known(z.string()),
    model_info: known(z.object({ name: z.string() })),
  }),
  agent_result: known(
    z.object({ n_input_tokens: known(z.number()), n_output_tokens: known(z.number()), cost_usd: known(z.number()) }),
  ),
  verifier_result: known(z.object({ rewards: known(z.record(z.string(), z.number())) })),
  exception_info: known(z.object({ exception_type: z.string(), exception_message: known(z.string()) })),
  started_at: time,
  finished_at: time,
  agent_execution: known(z.object({ started_at: time, finished_at: time })),
});

export interface Trial extends z.infer<typeof trialSchema> {
  /** The path of the trial's `result.json`. */
  source: string;
  /** Where the user has said which arm its job is. */
  arm?: Arm;
}

/** Harbor's exceptions for an agent that met a limit. Any other measured nothing, as a crash does here. */
const LIMITS: Record<string, 'time' | 'output'> = {
  AgentTimeoutError: 'time',
  ContextWindowExceededError: 'output',
  ContextLengthExceededError: 'output',
  OutputTokenExceededError: 'output',
  OutputLengthExceededError: 'output',
};

/** The argument of Harbor's `--skill` that names this skill. */
export function skillGiven({ config }: Trial, name: string): string | undefined {
  return config?.agent?.skills?.find((path) => path.split(/[\\/@]/).includes(name));
}

/** `reward`, or the only one that the verifier gave. */
function rewardOf({ verifier_result }: Trial): number | undefined {
  const rewards = verifier_result?.rewards ?? {};
  const [only, ...others] = Object.values(rewards);
  const reward = rewards.reward ?? (others.length === 0 ? only : undefined);
  return reward !== undefined && reward >= 0 && reward <= 1 ? reward : undefined;
}

/** A part of the reward is that part of the run's score. */
function rewardGrades(reward: number): Grade[] {
  const grade = { by: 'check' as const, text: 'reward', evidence: String(reward) };
  if (Number.isInteger(reward)) return [{ ...grade, passed: reward === 1 }];
  return [
    { ...grade, passed: true, weight: reward },
    { ...grade, text: 'full reward', passed: false, weight: 1 - reward },
  ];
}

/** What the agent said and did. Empty where it left no trajectory, or was killed while it wrote one. */
export function trajectoryOf({ source }: Trial): TranscriptEntry[] {
  let value: unknown;
  try {
    value = source && JSON.parse(optionalText(join(dirname(source), 'agent', 'trajectory.json')));
  } catch {
    return [];
  }
  const entries = (atifEvents(value) ?? []).map((event): TranscriptEntry => {
    if (event.role !== 'tool') return { type: event.role === 'user' ? 'user' : 'message', text: event.text };
    const { name, input, output, failed } = event;
    return { type: 'tool', name, input, output, failed };
  });
  return shownTranscript(entries);
}

function endOf(trial: Trial, arm: Arm, name: string): RunEnd {
  const exception = trial.exception_info;
  const given = skillGiven(trial, name);
  if (given && arm === 'without') return { kind: 'contaminated', evidence: `--skill ${given}` };
  const limit = exception && LIMITS[exception.exception_type];
  if (limit) return { kind: 'exhausted', limit };
  if (!exception && rewardOf(trial) !== undefined) return { kind: 'answered' };
  const message = exception
    ? `${exception.exception_type}: ${clip(withoutSecrets(exception.exception_message ?? ''), 2000)}`
    : t('The trial has no single reward between 0 and 1.', '该试验没有介于 0 和 1 之间的唯一得分。');
  return { kind: 'error', message, fatal: false };
}

/** A trial as a run whose outcome is still to be worked out. The reward decides it; our verifier's file adds detail. */
export function runOf(trial: Trial, slot: Slot, skillName: string): Run {
  const end = endOf(trial, slot.arm, skillName);
  const reward = rewardOf(trial) ?? 0;
  const passed = reward >= 1;
  const details = readStored(
    join(dirname(trial.source), 'verifier', 'grades.json'),
    runSchema.pick({ answer: true, grades: true }),
  );
  const agrees = details?.grades.every((grade) => grade.passed) === passed;
  const grades = agrees ? details.grades : rewardGrades(reward);
  const trajectory = trajectoryOf(trial);
  // The prompt is the case's, and is not repeated in its runs.
  const transcript = trajectory.slice(trajectory[0]?.type === 'user' ? 1 : 0);
  const [lastWords = ''] = transcript.flatMap((entry) => (entry.type === 'message' ? entry.text : [])).slice(-1);
  const { started_at = '', finished_at = '' } = trial.agent_execution ?? trial;
  const { n_input_tokens, n_output_tokens, cost_usd } = trial.agent_result ?? {};
  return {
    ...slot,
    outcome: 'ungraded',
    end,
    grades: end.kind === 'answered' ? grades.map((each) => ({ ...each, evidence: withoutSecrets(each.evidence) })) : [],
    answer: withoutSecrets(details?.answer ?? lastWords),
    files: [],
    transcript,
    delivery: 'unknown',
    startedAt: new Date(trial.started_at ?? 0).toISOString(),
    durationMs: Date.parse(finished_at) - Date.parse(started_at) || 0,
    attempts: 1,
    usage: { inputTokens: n_input_tokens, outputTokens: n_output_tokens, costUsd: cost_usd },
  };
}
