import type { Case } from '../../workspace/cases/case';
import type { CaseRecord, Grade, Run } from '../records/evaluation';
import { runSetup } from '../running/case-commands';
import { inTaskFolder } from '../running/task-folder';
import { runChecks } from './checks/checks';
import type { CheckInput } from './checks/outcome';

/** A run passes when every grade does. */
export function withGrades(run: Run, grades: Grade[]): Run {
  const passed = run.end.kind === 'answered' && grades.every((grade) => grade.passed);
  return { ...run, grades, outcome: passed ? 'passed' : 'failed' };
}

/** Sets the outcome as far as it is known without a judge. */
export function withOutcome(run: Run, grading: CaseRecord['grading']): Run {
  if (run.end.kind === 'contaminated') return { ...run, outcome: 'discarded' };
  if (run.end.kind === 'error' || run.gradingError) return { ...run, outcome: 'errored' };
  const needsJudge = grading === 'panel' || (grading === 'judge' && run.end.kind === 'answered');
  return needsJudge ? { ...run, outcome: 'ungraded' } : withGrades(run, run.grades);
}

/** Applies a case's checks to a run. One that also needs a model stays `ungraded` until `ModelGrader` has seen it. */
export async function gradeByChecks(
  run: Run,
  each: Case,
  grading: CaseRecord['grading'],
  input: CheckInput,
): Promise<Run> {
  return withOutcome(run.end.kind === 'answered' ? { ...run, ...(await runChecks(each, input)) } : run, grading);
}

/** Whether the checks pass an agent that says and does nothing. It throws if a check's program is missing. */
export async function passesEmptyAnswer(
  each: Case,
  limits: Pick<CheckInput, 'timeoutMs' | 'signal'>,
): Promise<boolean> {
  const { grades, gradingError } = await inTaskFolder(each.files, async (folder) => {
    const failure = await runSetup(each, folder, limits);
    return failure ? { grades: [], gradingError: failure } : runChecks(each, { folder, answer: '', ...limits });
  });
  return !gradingError && grades.every(({ passed }) => passed);
}
