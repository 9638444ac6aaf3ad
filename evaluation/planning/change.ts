import { dirname, join } from 'node:path';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { differingFiles, readSkillFiles, type SkillFiles } from '../../workspace/content/skill-files';
import type { EarlierSkill } from '../../workspace/git/earlier-skills';
import { UserError } from '../../workspace/user-error';
import type { ChangeExperiment } from './design';
import { skillName, versionName } from './skill';

/** No agent would have loaded a skill whose frontmatter did not parse. */
function loadableName(skillFile: string, files: SkillFiles): string | undefined {
  try {
    return versionName({ skillFile, files });
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Today's cases know the skill by today's name, so the earlier version must answer to it too. */
function underTodaysName(skillFile: string, files: SkillFiles): SkillFiles | undefined {
  const [name, earlierName, file] = [skillName(skillFile), loadableName(skillFile, files), files.get('SKILL.md')];
  if (!earlierName || !file) return undefined;
  if (earlierName === name) return files;
  const text = new TextDecoder().decode(file.content);
  const span = readFrontmatter(text).field('name')?.valueSpan;
  const renamed = span ? text.slice(0, span.start) + name + text.slice(span.end) : text;
  return new Map(files).set('SKILL.md', { ...file, content: Buffer.from(renamed) });
}

/** The experiment that sets a skill against its earlier self. There is none where an agent would be given the same. */
export function changeExperiment(skillFile: string, ref: string, earlier: EarlierSkill): ChangeExperiment | undefined {
  const { commit, movedFrom, repository } = earlier;
  const files = earlier.files && underTodaysName(skillFile, earlier.files);
  const changedFiles = differingFiles(readSkillFiles(dirname(skillFile)), files ?? new Map());
  if (changedFiles.length === 0) return undefined;
  return {
    kind: 'change',
    label: ref,
    against: { commit, movedFrom, changedFiles },
    earlier: files,
    history: join(repository, '.git'),
  };
}
