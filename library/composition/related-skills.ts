import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RelatedSkills } from '../../evaluation/planning/design';
import { isWithin } from '../../workspace/cases/places';
import { projectRoot } from '../../workspace/project';
import { kindOf } from '../../workspace/skills';
import { PROJECT_FOLDERS, userFolders } from '../host-folders';
import { readSummary } from '../skill-summary';
import { realFile, useGraph } from './graph';

/** The real folders of the skills of this name in some folders of skills. */
function copiesIn(skillsFolders: string[], name: string): string[] {
  const files = skillsFolders
    .filter((skillsFolder) => kindOf(skillsFolder) === 'folder')
    .flatMap((skillsFolder) => readdirSync(skillsFolder).map((folder) => join(skillsFolder, folder, 'SKILL.md')));
  const copies = files.filter((file) => existsSync(file) && readSummary(file).name === name);
  return [...new Set(copies.map((file) => realFile(dirname(file))))];
}

/** What an evaluation must know of the other skills on this machine. */
export function findRelatedSkills(skillFile: string): RelatedSkills {
  const graph = useGraph();
  const self = realFile(skillFile);
  const { name } = readSummary(skillFile);
  const [reached, names, notFound] = [new Set([skillFile]), new Set([name]), new Set<string>()];
  for (const file of reached) {
    for (const { mention, target } of graph(file)) {
      if (!target && !mention.conditional) notFound.add(mention.name);
      // A skill in the skill's own folder is a part of it, and another of its name is a copy of it.
      if (!target || isWithin(dirname(self), target.file) || names.has(readSummary(target.file).name)) continue;
      reached.add(target.file);
      names.add(readSummary(target.file).name);
    }
  }
  const root = projectRoot(dirname(skillFile));
  return {
    used: [...reached].slice(1),
    notFound: [...notFound].filter((missing) => !names.has(missing)),
    installedCopies: copiesIn(userFolders(), name),
    projectCopies: [
      dirname(self),
      ...copiesIn(
        PROJECT_FOLDERS.map((skillsFolder) => join(root, skillsFolder)),
        name,
      ),
    ],
  };
}
