import type { RunContext } from '../../evaluation/engine/context';
import { execute } from '../../evaluation/engine/execute';
import type { PreparedEvaluation } from '../../evaluation/engine/prepare';
import type { Evaluation } from '../../evaluation/records/evaluation';
import type { Result } from '../../evaluation/results/result';
import { summarize } from '../../evaluation/results/summarize';
import { recordEvaluation } from '../../library/record-evaluation';

export interface Outcome {
  evaluation: Evaluation;
  result: Result;
}

/** Runs an evaluation between its prediction and its settlement in the ledger. */
export async function runAndRecord(prepared: PreparedEvaluation, context: RunContext): Promise<Outcome> {
  let { evaluation } = prepared;
  const result = await recordEvaluation(prepared.root, evaluation, async () => {
    evaluation = await execute(prepared, context);
    return summarize(evaluation);
  });
  return { evaluation, result };
}

/** Enters in the ledger an evaluation whose runs were made elsewhere, or have been graded anew. */
export async function enter(root: string, evaluation: Evaluation): Promise<Outcome> {
  return { evaluation, result: await recordEvaluation(root, evaluation, async () => summarize(evaluation)) };
}
