import ignore from 'ignore';
import { once } from '../instructions/once';
import type { SkillFiles, SkillSnapshot } from '../snapshot';
import { isRepositoryRoot, joined, type Located, locate } from './locate';

const MAX_LEVELS_UP = 6;
/** Each host has its own, such as `.claude-plugin`. */
const MANIFEST_FOLDER = /^\.[\w-]+-plugin\/$/;
const SAMPLE_FOLDER = /^(?:assets|templates?|examples?|samples?|fixtures?|evals|tests?)$/;

/** The skill's folder and those over it, nearest first, as far as the root of its repository. */
export const foldersUp = once((files: SkillFiles): string[] => {
  const folders = ['.'];
  for (let folder = '.'; folders.length <= MAX_LEVELS_UP && !isRepositoryRoot(files, folder); ) {
    folder = joined(folder, '..');
    folders.push(folder);
  }
  return folders;
});

const holdsOtherSkill = (folder: string, files: SkillFiles): boolean =>
  folder !== '.' && !!locate(files, `${folder}/SKILL.md`);

/** Whether the skill lies inside another's folder, and so is installed with it. */
export const isNested = (files: SkillFiles): boolean =>
  foldersUp(files).some((folder) => holdsOtherSkill(folder, files));

/** Whether the file is another skill's template, sample, fixture or page, which no agent is meant to load as it is. */
export function isPartOfOtherSkill({ path, files }: SkillSnapshot): boolean {
  const [name, ...folders] = path.split('/').reverse();
  const isJustBelowSkill = (up: number): boolean =>
    [up + 1, up + 2].some((levels) => holdsOtherSkill(joined('.', '../'.repeat(levels)), files));
  return (
    (name !== 'SKILL.md' && isNested(files)) ||
    folders.some((folder, up) => SAMPLE_FOLDER.test(folder) && isJustBelowSkill(up))
  );
}

const manifestFoldersIn = (folder: string, files: SkillFiles): string[] =>
  (files.list(folder) ?? []).filter((entry) => MANIFEST_FOLDER.test(entry));

/** Some hosts keep `plugin.json` in the plugin's own folder, beside that of its skills. */
function isPlugin(folder: string, files: SkillFiles): boolean {
  const has = (path: string): boolean => !!locate(files, joined(folder, path));
  return (
    (has('plugin.json') && has('skills')) || manifestFoldersIn(folder, files).some((each) => has(`${each}plugin.json`))
  );
}

/** The nearest folder with a plugin's manifest or a marketplace's. */
export const manifestFolder = once((files: SkillFiles): string | undefined =>
  foldersUp(files).find((folder) => manifestFoldersIn(folder, files).length > 0 || isPlugin(folder, files)),
);

/** The folder of the plugin that holds the skill. A marketplace alone does not tell where its plugins start. */
export const pluginRoot = once((files: SkillFiles): string | undefined =>
  foldersUp(files).find((folder) => isPlugin(folder, files)),
);

/** Where a path leads when it is counted from a folder over the skill. */
export function locateAbove(files: SkillFiles, path: string): Located | undefined {
  if (path.startsWith('../')) return undefined;
  for (const folder of foldersUp(files).slice(1)) {
    const found = locate(files, joined(folder, path));
    if (found) return found;
  }
  return undefined;
}

const ignoreFiles = once((files: SkillFiles) =>
  foldersUp(files).flatMap((folder, levels) => {
    const text = files.read(joined(folder, '.gitignore'));
    return text ? [{ levels, patterns: ignore({ allowRelativePaths: true }).add(text) }] : [];
  }),
);

/** Whether a `.gitignore` covers a path of the skill whose SKILL.md is at `skillPath`. */
export function isGitIgnored(files: SkillFiles, skillPath: string, path: string): boolean {
  const folders = skillPath.split('/').slice(0, -1);
  return ignoreFiles(files).some(({ levels, patterns }) => {
    const skillFolder = folders.slice(Math.max(1, folders.length - levels)).join('/') || '.';
    const file = joined(skillFolder, path);
    // A pattern that covers the whole skill says nothing of one file.
    return !file.startsWith('..') && patterns.ignores(file) && !patterns.ignores(joined(skillFolder, 'SKILL.md'));
  });
}
