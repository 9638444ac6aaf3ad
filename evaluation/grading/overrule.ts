import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { Evaluation, Run } from '../records/evaluation';
import { isMeasured, type Slot, slotKey } from '../records/slots';
import { withGrades } from './grade-run';

export interface GradeOverride extends Slot {
  /** Grades are numbered from 1. It may be left out where the run has one grade. */
  grade?: number;
  passed: boolean;
  note?: string;
}

/** A run with one grade set by its author. The first grade is kept beside it, and going back to it clears the mark. */
export function overruled({ runs }: Evaluation, override: GradeOverride): Run {
  const { caseId, arm, number, passed, note } = override;
  const run = runs.find((each) => slotKey(each) === slotKey(override));
  if (!run) {
    throw new UserError(
      t(
        `There is no run ${number} of case ${caseId} in the ${arm} arm.`,
        `${arm} 组中没有用例 ${caseId} 的第 ${number} 次运行。`,
      ),
    );
  }
  if (!isMeasured(run) || run.end.kind !== 'answered') {
    throw new UserError(
      t('That run gave no answer that was graded, so it has no grade to overrule.', '该次运行没有得到评分，无从改判。'),
    );
  }
  const index = (override.grade ?? (run.grades.length === 1 ? 1 : 0)) - 1;
  const grade = run.grades[index];
  if (!grade) {
    const list = run.grades.map(({ text }, place) => `  ${place + 1}  ${text}`).join('\n');
    throw new UserError(t(`That run has these grades:\n${list}`, `该次运行有以下评分：\n${list}`), {
      code: 'choose-grade',
    });
  }
  const was = grade.overruled?.was ?? grade.passed;
  const mark = was === passed ? undefined : { was, at: new Date().toISOString(), note };
  return withGrades(run, run.grades.with(index, { ...grade, passed, overruled: mark }));
}
