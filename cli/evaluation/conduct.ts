import type { Bench } from '../../evaluation/design';
import { execute } from '../../evaluation/evaluate';
import type { Prepared } from '../../evaluation/prepare';
import type { Evaluation } from '../../evaluation/record';
import type { Result } from '../../evaluation/result';
import { summarize } from '../../evaluation/summarize';
import { recordEvaluation } from '../../library/record-evaluation';

export interface Outcome {
  evaluation: Evaluation;
  result: Result;
}

/** Runs an evaluation between its prediction and its settlement in the ledger. */
export async function conduct(prepared: Prepared, bench: Bench): Promise<Outcome> {
  let { evaluation } = prepared;
  const result = await recordEvaluation(prepared.root, evaluation, async () => {
    evaluation = await execute(prepared, bench);
    return summarize(evaluation);
  });
  return { evaluation, result };
}

/** Enters in the ledger an evaluation whose runs were made elsewhere, or have been graded anew. */
export async function enter(root: string, evaluation: Evaluation): Promise<Outcome> {
  return { evaluation, result: await recordEvaluation(root, evaluation, async () => summarize(evaluation)) };
}
