import { dirname } from 'node:path';
import { loadCases } from '../../workspace/cases/load';
import { caseHash, skillHash } from '../../workspace/fingerprint';
import { UserError } from '../../workspace/user-error';
import type { EvaluationSetup } from '../records/evaluation';

function currentCases(folder: string): Set<string> {
  try {
    return new Set(loadCases(folder).map(caseHash));
  } catch (error) {
    // Past results stay readable while the case file is being edited.
    if (error instanceof UserError) return new Set();
    throw error;
  }
}

/** Returns a test of whether the skill, or a case that an evaluation ran, has changed since that evaluation. */
export function stalenessTest(skillFile: string): (setup: Pick<EvaluationSetup, 'skill' | 'cases'>) => boolean {
  const [content, cases] = [skillHash(skillFile), currentCases(dirname(skillFile))];
  return (setup) => setup.skill.hash !== content || setup.cases.some(({ hash }) => !cases.has(hash));
}
