import { realpathSync } from 'node:fs';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { isWithin } from '../../workspace/cases/places';
import { contentFiles } from '../../workspace/content/content-files';
import type { SkillFiles } from '../../workspace/content/skill-files';
import { readText } from '../../workspace/files/text-file';
import type { ArmVersions, SkillVersion } from '../planning/design';
import { requirePortable, versionName } from '../planning/skill';
import { inScratchFolder } from '../runners/run-folder';
import { learnSecretsIn } from '../runners/secrets';

const ENV_FILE = /(^|\/)\.env(\.(?!example|sample|template)[\w.]+)?$/;

async function writeFiles(files: SkillFiles, destination: string): Promise<void> {
  for (const [path, { content, executable }] of files) {
    const target = join(destination, path);
    if (ENV_FILE.test(path)) learnSecretsIn(new TextDecoder().decode(content));
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content, { mode: executable ? 0o777 : 0o666 });
  }
}

/** Copies what an agent may see of a skill. Links become files, so that none leads back to the author's folders. */
export async function copySkill({ skillFile, text, files }: SkillVersion, destination: string): Promise<void> {
  if (files) return writeFiles(files, destination);
  const folder = dirname(skillFile);
  for (const path of contentFiles(folder)) {
    const target = join(destination, path);
    // An agent may print an env file that does belong to the skill.
    if (ENV_FILE.test(path)) learnSecretsIn(readText(join(folder, path)));
    await mkdir(dirname(target), { recursive: true });
    if (text !== undefined && path === basename(skillFile)) await writeFile(target, text);
    else await copyFile(join(folder, path), target);
  }
}

/** The folders of the copies that runs are given. Each has its skill's name. */
export interface StagedSkills {
  with: string;
  without?: string;
  used: string[];
}

/** Lends copies of each arm's skill and of the skills that it uses, so that an edit made meanwhile reaches no run. */
export function withStagedSkills<Result>(
  versions: ArmVersions,
  usedFiles: string[],
  work: (staged: StagedSkills) => Promise<Result>,
): Promise<Result> {
  return inScratchFolder(async (scratch) => {
    const stage = async (version: SkillVersion, parent: string): Promise<string> => {
      const folder = join(scratch, parent, versionName(version));
      await copySkill(version, folder);
      return folder;
    };
    const own = realpathSync.native(dirname(versions.with.skillFile));
    const used: string[] = [];
    for (const skillFile of usedFiles) {
      requirePortable(dirname(skillFile));
      const folder = await stage({ skillFile }, 'used');
      // The skill under test may lie inside one that it uses, and must not reach the without arm that way.
      if (isWithin(dirname(skillFile), own)) {
        await rm(join(folder, relative(dirname(skillFile), own)), { recursive: true, force: true });
      }
      used.push(folder);
    }
    const without = versions.without && (await stage(versions.without, 'without'));
    return work({ with: await stage(versions.with, 'with'), without, used });
  });
}
