import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execute } from '../../evaluation/engine/execute';
import { prepare, prepareResume } from '../../evaluation/engine/prepare';
import type { EvaluationDesign } from '../../evaluation/planning/design';
import type { Evaluation } from '../../evaluation/records/evaluation';
import type { Result } from '../../evaluation/results/result';
import { summarize } from '../../evaluation/results/summarize';
import { headline } from '../../evaluation/results/wording';
import { evaluationFolder, loadEvaluation } from '../../evaluation/store/store';
import { recordEvaluation } from '../../library/record-evaluation';
import { BudgetSpent, type Session } from '../session';
import { errorAdvice } from '../wording';

/** Where a loop keeps an evaluation's id. */
interface Slot {
  id: string | undefined;
  note(id: string): void;
}

/** Runs or resumes an evaluation in the worktree. Its id is saved first, so that a killed process repeats no run. */
export async function finishEvaluation(
  session: Session,
  question: Omit<EvaluationDesign, 'skillFile' | 'root'>,
  { id, note }: Slot,
): Promise<Evaluation> {
  const { context, workFile, location } = session;
  const design = { ...question, skillFile: workFile, root: location.root };
  const isStored = id && existsSync(join(evaluationFolder(location.root, id), 'evaluation.json'));
  const stored = isStored ? loadEvaluation(location.root, id) : undefined;
  const isDone = stored?.state === 'finished' && !summarize(stored).withheld;
  const prepared = stored ? prepareResume(design, stored, context) : prepare(design, context);
  // Keep the id in the ledger's prediction, in case the process was killed before the first file was written.
  if (id) prepared.evaluation.id = id;
  let evaluation = isDone ? stored : prepared.evaluation;
  note(evaluation.id);
  session.save();
  await recordEvaluation(location.root, evaluation, async () => {
    if (!isDone) evaluation = await execute(prepared, context);
    return summarize(evaluation);
  });
  if (evaluation.state !== 'finished') throw new BudgetSpent();
  return evaluation;
}

export function whyWithheld(result: Result): string {
  // Leave out the evaluation's advice to resume, because resuming a loop does not reopen a decided round.
  const causes = result.warnings.filter(({ code }) => code !== result.withheld).map(({ message }) => message);
  return [headline(result), errorAdvice(), ...causes].join(' ');
}
