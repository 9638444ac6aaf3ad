import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { MAX_DESCRIPTION } from '../../rubric/frontmatter/fields';
import { privateFolder } from '../../workspace/files/private-folder';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { findSkills, kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { isTaken } from '../curation/archive';
import type { SkillText } from './outline';

const LONGEST_NAME = 56;

/** No host looks here, the library leaves it out, and git ignores it. */
const draftsFolder = (folder: string): string => join(projectRoot(folder), '.skillgauge', 'drafts');

function slugOf(words: string): string {
  return (words.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, LONGEST_NAME).replace(/-$/, '');
}

/** Refuses a name that the author chose, where it is no valid one or a draft has it. */
export function checkDraftName(folder: string, name: string): void {
  if (!name || slugOf(name) !== name) {
    throw new UserError(
      t(
        `"${name}" cannot be a skill's name. Use up to ${LONGEST_NAME} lower-case letters, digits and hyphens.`,
        `“${name}”不能用作技能名称。请使用不超过 ${LONGEST_NAME} 个小写字母、数字和连字符。`,
      ),
    );
  }
  const path = join(draftsFolder(folder), name);
  if (isTaken(path))
    throw new UserError(t(`${path} exists already. Choose another name.`, `${path} 已存在，请换一个名称。`));
}

/** Writes a new draft, never over an earlier one, and gives the path of its SKILL.md. */
export function saveDraft(folder: string, { name, description, body }: SkillText): string {
  const drafts = privateFolder(draftsFolder(folder));
  const wanted = slugOf(name) || 'distilled-skill';
  let free = wanted;
  for (let number = 2; isTaken(join(drafts, free)); number++) free = `${wanted}-${number}`;
  mkdirSync(join(drafts, free));
  const frontmatter = stringify(
    { name: free, description: [...description].slice(0, MAX_DESCRIPTION).join('') },
    { lineWidth: 0 },
  );
  const file = join(drafts, free, 'SKILL.md');
  writeWhole(file, `---\n${frontmatter}---\n\n${body.trim()}\n`);
  return file;
}

/** The SKILL.md of each draft in these folders' projects. */
export function draftsIn(folders: string[]): string[] {
  return findSkills(folders.map(draftsFolder).filter((folder) => kindOf(folder) === 'folder')).files;
}
