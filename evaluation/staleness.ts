import { dirname } from 'node:path';
import { loadCases } from '../workspace/cases/load';
import { caseHash, skillHash } from '../workspace/fingerprint';
import { Refusal } from '../workspace/refusal';
import type { Header } from './record';

function currentCases(folder: string): Set<string> {
  try {
    return new Set(loadCases(folder).map(caseHash));
  } catch (error) {
    // Past results stay readable while the case file is being edited.
    if (error instanceof Refusal) return new Set();
    throw error;
  }
}

/** Tells of an evaluation whether the skill, or a case that it ran, has changed since. */
export function stalenessOf(skillFile: string): (header: Pick<Header, 'skill' | 'cases'>) => boolean {
  const [content, cases] = [skillHash(skillFile), currentCases(dirname(skillFile))];
  return (header) => header.skill.hash !== content || header.cases.some(({ hash }) => !cases.has(hash));
}
