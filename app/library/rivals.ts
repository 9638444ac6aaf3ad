import { dirname } from 'node:path';
import { isFolderName, skillName } from '../../evaluation/planning/skill';
import type { Rival } from '../../evaluation/studies/rivals';
import { isListed, readSummary } from '../../library/skill-summary';
import { surveyLibrary } from '../../library/survey';
import { t } from '../../workspace/locale';
import { isProjectRoot, projectRoot } from '../../workspace/project';
import { UserError } from '../../workspace/user-error';
import { scopeOf } from './scope';

const MAX_RIVALS = 500;

export interface RivalsRequest {
  /** Offer the agent the other skills of the project and of the hosts' user folders. */
  rivals?: boolean;
  /** Offer it the skills in these folders. */
  rivalsIn?: string[];
}

/** The skills that compete with one for a request, one of each name. */
export function findRivals(skillFile: string, { rivals, rivalsIn = [] }: RivalsRequest): Rival[] {
  if (!rivals && rivalsIn.length === 0) return [];
  const folder = dirname(skillFile);
  // A skill outside any project has the skills beside it as its library.
  const project = isProjectRoot(projectRoot(folder)) ? projectRoot(folder) : dirname(folder);
  const scope = scopeOf({ folder, roots: rivals ? [project, ...rivalsIn] : rivalsIn, user: rivals, workspace: false });
  const listed = surveyLibrary(scope)
    .skills.toSorted((a, b) => Number(b.place === 'user') - Number(a.place === 'user'))
    .map(({ file }) => readSummary(file))
    .filter((summary) => isListed(summary) && isFolderName(summary.name));
  // The later one stays, so a project's skill hides a personal one of its name.
  const byName = new Map(listed.map((summary) => [summary.name.toLowerCase(), summary]));
  byName.delete(skillName(skillFile).toLowerCase());
  if (byName.size === 0) {
    throw new UserError(
      t(
        `There is no other skill in ${scope.roots.join(', ')} to test this one beside.`,
        `${scope.roots.join('、')} 中没有可一同测试的其他技能。`,
      ),
    );
  }
  if (byName.size > MAX_RIVALS) {
    throw new UserError(
      t(
        `There are ${byName.size} other skills, and a trigger test takes ${MAX_RIVALS}.`,
        `其他技能有 ${byName.size} 个，而触发测试最多支持 ${MAX_RIVALS} 个。`,
      ),
      { code: 'use-option', options: ['rivalsIn'] },
    );
  }
  return [...byName.values()]
    .map(({ name, description, frontmatter }) => ({ name, description, whenToUse: frontmatter.text('when_to_use') }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
