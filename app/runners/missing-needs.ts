import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { missingNeeds } from '../../evaluation/needs/missing';
import { isSupplied, skillNeeds } from '../../evaluation/needs/need';
import type { ShellSetup } from '../../evaluation/runners/shell/shell';
import { findRelatedSkills } from '../../library/composition/related-skills';

/** What the skill in a folder needs, and a runner with this shell lacks. */
export async function missingFor(
  folder: string,
  shell: ShellSetup | undefined,
  caseHosts: string[],
  supplied: string[] = [],
): Promise<string[]> {
  const skillFile = join(folder, 'SKILL.md');
  if (!existsSync(skillFile)) return [];
  const needs = skillNeeds(skillFile, findRelatedSkills(skillFile)).filter((need) => !isSupplied(need, supplied));
  return missingNeeds(needs, shell, folder, caseHosts);
}
