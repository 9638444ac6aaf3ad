import ignore from 'ignore';
import { once } from '../instructions/once';
import type { SkillFiles } from '../snapshot';
import { isRepositoryRoot, joined, type Located, locate } from './locate';

const MAX_LEVELS_UP = 6;
const MANIFEST_FOLDERS = ['.claude-plugin', '.codex-plugin', '.cursor-plugin'];
const PLUGIN_MANIFESTS = MANIFEST_FOLDERS.map((folder) => `${folder}/plugin.json`);

/** The skill's folder and those over it, nearest first, as far as the root of its repository. */
export const foldersUp = once((files: SkillFiles): string[] => {
  const folders = ['.'];
  for (let folder = '.'; folders.length <= MAX_LEVELS_UP && !isRepositoryRoot(files, folder); ) {
    folder = joined(folder, '..');
    folders.push(folder);
  }
  return folders;
});

/** Whether the skill lies inside another's folder, and so is installed with it. */
export const isNested = (files: SkillFiles): boolean =>
  foldersUp(files).some((folder) => folder !== '.' && locate(files, `${folder}/SKILL.md`));

/** Some hosts keep `plugin.json` in the plugin's own folder, over that of its skills. */
function nearestWith(manifests: string[], files: SkillFiles): string | undefined {
  const has = (folder: string, name: string): boolean => !!locate(files, joined(folder, name));
  return foldersUp(files).find(
    (folder) => manifests.some((name) => has(folder, name)) || (has(folder, 'plugin.json') && has(folder, 'skills')),
  );
}

/** The nearest folder with a plugin's manifest or a marketplace's. */
export const manifestFolder = once((files: SkillFiles) => nearestWith(MANIFEST_FOLDERS, files));

/** The folder of the plugin that holds the skill. A marketplace alone does not tell where its plugins start. */
export const pluginRoot = once((files: SkillFiles) => nearestWith(PLUGIN_MANIFESTS, files));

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
