import { overruled } from '../../evaluation/grading/overrule';
import type { Arm } from '../../evaluation/records/evaluation';
import { withLock } from '../../evaluation/store/lock';
import { evaluationFolder, loadEvaluation, saveRun } from '../../evaluation/store/store';
import { type Report, type ReportRequest, reportOf } from './report';
import { enter } from './run-and-record';
import { resolveSkill, storedEvaluation } from './stored';

export interface OverruleRequest extends ReportRequest {
  case: string;
  arm: Arm;
  /** Counted from 1, as is `grade`. */
  run: number;
  grade?: number;
  to: 'pass' | 'fail';
  note?: string;
}

/** Corrects one grade of a stored evaluation, and enters the new result in the ledger. */
export async function overrule(request: OverruleRequest): Promise<Report> {
  const place = resolveSkill(request.skill);
  const { root } = place;
  const { id } = storedEvaluation(place, request.id);
  const { arm, grade, note } = request;
  const ruling = { caseId: request.case, arm, number: request.run, grade, passed: request.to === 'pass', note };
  await withLock(evaluationFolder(root, id), async () =>
    saveRun(root, id, overruled(loadEvaluation(root, id), ruling)),
  );
  return reportOf(await enter(root, loadEvaluation(root, id)), place);
}
