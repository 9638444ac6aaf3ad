import { dirname, join } from 'node:path';
import * as z from 'zod';
import { clip } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { type Run, runSchema } from '../records/evaluation';
import type { Slot } from '../records/slots';
import type { RunEnd } from '../runners/runner';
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
}

/** Harbor's exceptions for an agent that met a limit. Any other measured nothing, as a crash does here. */
const LIMITS: Record<string, 'time' | 'output'> = {
  AgentTimeoutError: 'time',
  ContextWindowExceededError: 'output',
  ContextLengthExceededError: 'output',
  OutputTokenExceededError: 'output',
  OutputLengthExceededError: 'output',
};

function endOf({ exception_info: exception, verifier_result, config }: Trial, arm: Slot['arm'], name: string): RunEnd {
  const given = config?.agent?.skills?.find((path) => path.split(/[\\/]/).includes(name));
  if (given && arm === 'without') return { kind: 'contaminated', evidence: `--skill ${given}` };
  const limit = exception && LIMITS[exception.exception_type];
  if (limit) return { kind: 'exhausted', limit };
  if (!exception && verifier_result?.rewards?.reward !== undefined) return { kind: 'answered' };
  const message = exception
    ? `${exception.exception_type}: ${clip(withoutSecrets(exception.exception_message ?? ''), 2000)}`
    : t('The trial has no reward.', '该试验没有得分。');
  return { kind: 'error', message, fatal: false };
}

/** A trial as a run whose outcome is still to be worked out. The reward decides it; our verifier's file adds detail. */
export function runOf(trial: Trial, slot: Slot, skillName: string): Run {
  const end = endOf(trial, slot.arm, skillName);
  const reward = trial.verifier_result?.rewards?.reward ?? 0;
  const passed = reward >= 1;
  const details = readStored(
    join(dirname(trial.source), 'verifier', 'grades.json'),
    runSchema.pick({ answer: true, grades: true }),
  );
  const agrees = details?.grades.every((grade) => grade.passed) === passed;
  const grades = agrees ? details.grades : [{ by: 'check' as const, text: 'reward', passed, evidence: String(reward) }];
  const { started_at = '', finished_at = '' } = trial.agent_execution ?? trial;
  const { n_input_tokens, n_output_tokens, cost_usd } = trial.agent_result ?? {};
  return {
    ...slot,
    outcome: 'ungraded',
    end,
    grades: end.kind === 'answered' ? grades.map((each) => ({ ...each, evidence: withoutSecrets(each.evidence) })) : [],
    answer: withoutSecrets(details?.answer ?? ''),
    files: [],
    transcript: [],
    delivery: 'unknown',
    startedAt: new Date(trial.started_at ?? 0).toISOString(),
    durationMs: Date.parse(finished_at) - Date.parse(started_at) || 0,
    attempts: 1,
    usage: { inputTokens: n_input_tokens, outputTokens: n_output_tokens, costUsd: cost_usd },
  };
}
