import { realpathSync } from 'node:fs';
import { dirname, join, posix, relative } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from '../cases/places';
import { t } from '../locale';
import { projectRoot } from '../project';
import { loadSettings } from '../settings/settings';
import { isSkillFile, kindOf } from '../skills';
import { withForwardSlashes } from '../snapshot';
import { gitIgnoreTest } from './git-ignore';

const MAX_NAMED = 10;

/** The files of a skill that git ignores or that are linked from outside it. Such files often hold keys. */
export interface PersonalFiles {
  leftOut: string[];
  /** Those that `evaluation.include` names. */
  included: string[];
}

/** A glob starts from the skill's folder or the project's, and one that names a folder takes all that is in it. */
function includeTest(skillFolder: string): (path: string) => boolean {
  const globs = loadSettings(skillFolder).evaluation.include.map((glob) => withForwardSlashes(glob).replace(/\/$/, ''));
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
  const fromRoot = withForwardSlashes(relative(projectRoot(skillFolder), skillFolder));
  return (path) => matches(path) || matches(posix.join(fromRoot, path));
}

/** `files` gives the real path of each file, by its path from the skill's folder. */
export function personalAmong(skillFolder: string, files: Map<string, string>): PersonalFiles {
  const home = realpathSync.native(skillFolder);
  const skillFile = join(home, 'SKILL.md');
  // Dotfile managers install a skill by linking each of its files to the same place in its source.
  const source = kindOf(skillFile) ? dirname(realpathSync.native(skillFile)) : home;
  const isIgnored = gitIgnoreTest(home);
  const isIgnoredAtSource = source === home ? isIgnored : gitIgnoreTest(source);
  const isPersonal = (path: string, real: string): boolean => {
    if (isWithin(home, real)) return isIgnored(real);
    return real !== join(source, path) || isIgnoredAtSource(real);
  };
  const personal = [...files]
    .flatMap(([path, real]) => ((isSkillFile(path) && !path.includes('/')) || !isPersonal(path, real) ? [] : path))
    .sort();
  if (personal.length === 0) return { leftOut: [], included: [] };
  const isIncluded = includeTest(skillFolder);
  return {
    leftOut: personal.filter((path) => !isIncluded(path)),
    included: personal.filter((path) => isIncluded(path)),
  };
}

function listed(paths: string[]): string {
  const more = paths.length - MAX_NAMED;
  return paths.slice(0, MAX_NAMED).join(', ') + (more > 0 ? t(` and ${more} more`, ` 等 ${paths.length} 个`) : '');
}

/** What to tell the user before a skill is sent or copied. */
export function personalFileNotes({ leftOut, included }: PersonalFiles): string[] {
  const notes = [
    leftOut.length > 0 &&
      t(
        `Left out, as ignored by git or linked from outside the skill: ${listed(leftOut)}. Name any that belong to it under evaluation.include in skillgauge.json.`,
        `以下文件被 git 忽略或链接自技能之外，因此未包含：${listed(leftOut)}。如属于该技能，请在 skillgauge.json 的 evaluation.include 中列出。`,
      ),
    included.length > 0 &&
      t(
        `Included by evaluation.include, though ignored by git or linked from outside the skill: ${listed(included)}.`,
        `以下文件虽被 git 忽略或链接自技能之外，仍按 evaluation.include 包含在内：${listed(included)}。`,
      ),
  ];
  return notes.filter((note) => note !== false);
}
