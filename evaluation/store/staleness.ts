import { dirname } from 'node:path';
import type { Case } from '../../workspace/cases/case';
import { loadCases } from '../../workspace/cases/load';
import { caseHash, skillHash, taskHash } from '../../workspace/fingerprint';
import { UserError } from '../../workspace/user-error';
import type { CaseRecord, EvaluationSetup } from '../records/evaluation';

export function currentCases(folder: string): Case[] {
  try {
    return loadCases(folder);
  } catch (error) {
    // Past results stay readable while the case file is being edited.
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Returns a test of whether the skill, or a case that an evaluation ran, has changed since that evaluation. */
export function stalenessTest(skillFile: string): (setup: Pick<EvaluationSetup, 'skill' | 'cases'>) => boolean {
  const [content, cases] = [skillHash(skillFile), new Set(currentCases(dirname(skillFile)).map(caseHash))];
  return (setup) => setup.skill.hash !== content || setup.cases.some(({ hash }) => !cases.has(hash));
}

/** Whether the stored runs of a case did the task that it sets now. */
export function isRegradable(record: CaseRecord, each: Case): boolean {
  return record.id === each.id && record.grading !== 'none' && !each.blockingKeys && record.taskHash === taskHash(each);
}

/** Whether some case has changed in its grading alone. Harbor's runs come without their files. */
export function needsRegrading({ cases, runner }: EvaluationSetup, current: Case[]): boolean {
  const differs = (record: CaseRecord): boolean =>
    current.some((each) => isRegradable(record, each) && record.hash !== caseHash(each));
  return runner.name !== 'harbor' && cases.some(differs);
}
