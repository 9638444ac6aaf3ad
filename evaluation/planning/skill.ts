import { statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { MAX_SKILL_BYTES } from '../../rubric/limits';
import { contentFiles } from '../../workspace/content/content-files';
import { readText } from '../../workspace/files/text-file';
import { filesHash, skillHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { withForwardSlashes } from '../../workspace/snapshot';
import { UserError } from '../../workspace/user-error';
import type { SkillRecord } from '../records/evaluation';
import type { SkillVersion } from './design';

const MAX_FILES = 10_000;
const MAX_MEGABYTES = 200;
const FOLDER_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,99}$/u;

/** A skill's name becomes a folder's name in each run, so it must be safe as one. */
export const isFolderName = (name: string): boolean => FOLDER_NAME.test(name);

export function requireSkillSize(skillFile: string): void {
  if (statSync(skillFile).size <= MAX_SKILL_BYTES) return;
  const megabytes = MAX_SKILL_BYTES / 2 ** 20;
  throw new UserError(t(`${skillFile} is larger than ${megabytes} MB.`, `${skillFile} 超过了 ${megabytes} MB。`));
}

/** The text of a skill that is to be run or judged. */
export function skillText(skillFile: string): string {
  requireSkillSize(skillFile);
  return readText(skillFile);
}

/** The name that an agent knows the skill by. Frontmatter that no agent could read would make both arms the same. */
export function skillName(skillFile: string, text: string = skillText(skillFile)): string {
  if (basename(skillFile) !== 'SKILL.md') {
    throw new UserError(
      t(
        `An agent may not find ${skillFile}. Rename it to SKILL.md.`,
        `智能体可能找不到 ${skillFile}。请把它重命名为 SKILL.md。`,
      ),
    );
  }
  const frontmatter = readFrontmatter(text);
  const broken = frontmatter.fields.find(({ style }) => style === 'broken');
  const cause = frontmatter.block?.close
    ? broken && t(`"${broken.key}" does not parse (${broken.error})`, `“${broken.key}”无法解析（${broken.error}）`)
    : t('it is missing, or not closed by ---', '缺失，或没有用 --- 结束');
  if (cause) {
    throw new UserError(
      t(
        `An agent may not load ${skillFile}, because of its frontmatter: ${cause}.`,
        `智能体可能无法加载 ${skillFile}，因为它的 frontmatter 有误：${cause}。`,
      ),
      { code: 'fix-findings' },
    );
  }
  const name = frontmatter.text('name')?.trim() ?? '';
  return isFolderName(name) ? name : basename(dirname(skillFile));
}

/** A file's path from the root of the skill's project, with forward slashes. */
export function projectPath(skillFile: string, file: string = skillFile): string {
  return withForwardSlashes(relative(projectRoot(dirname(skillFile)), file));
}

/** Limits a skill's size, because each run of the with arm gets its own copy. */
export function requirePortable(folder: string): void {
  const files = contentFiles(folder);
  const megabytes = Math.ceil(files.reduce((total, path) => total + statSync(join(folder, path)).size, 0) / 2 ** 20);
  if (files.length <= MAX_FILES && megabytes <= MAX_MEGABYTES) return;
  throw new UserError(
    t(
      `${folder} holds ${files.length} files and ${megabytes} MB, and a skill that is run may have ${MAX_FILES} files and ${MAX_MEGABYTES} MB. Give the skill a folder of its own.`,
      `${folder} 含有 ${files.length} 个文件、${megabytes} MB，而可运行的技能最多 ${MAX_FILES} 个文件、${MAX_MEGABYTES} MB。请把技能放进单独的文件夹。`,
    ),
  );
}

/** `text` stands in for SKILL.md. */
export function skillRecord(skillFile: string, text?: string): SkillRecord {
  return versionRecord({ skillFile, text });
}

export function versionName({ skillFile, text, files }: SkillVersion): string {
  return skillName(skillFile, files ? new TextDecoder().decode(files.get(basename(skillFile))?.content) : text);
}

export function versionHash({ skillFile, text, files }: SkillVersion): string {
  return files ? filesHash(files) : skillHash(skillFile, text);
}

export function versionRecord(version: SkillVersion): SkillRecord {
  requirePortable(dirname(version.skillFile));
  return { name: versionName(version), path: projectPath(version.skillFile), hash: versionHash(version) };
}
