import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Language, translator } from '../../rubric/language';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { skillTemplate } from './skill-template';

/** Writes a template. The name may also be a path from the parent folder. */
export function newSkill(request: { name: string; parent: string; language: Language }): { path: string } {
  const folder = resolve(request.parent, request.name);
  const name = basename(folder);
  if (!/^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/.test(name)) {
    throw new UserError(
      t(
        `"${name}" cannot be a skill's name. Use at most 64 lower-case letters, digits and single hyphens, as in pdf-forms.`,
        `“${name}”不能用作技能名称。请使用至多 64 个小写字母、数字和单个连字符，例如 pdf-forms。`,
      ),
    );
  }
  const file = join(folder, 'SKILL.md');
  if (existsSync(file)) throw new UserError(t(`${file} exists already.`, `${file} 已存在。`));
  writeWhole(file, skillTemplate(name, translator(request.language)));
  return { path: file };
}
