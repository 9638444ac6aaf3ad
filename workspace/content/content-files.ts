import { existsSync, fstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { answerPaths } from '../cases/load';
import { isWithin } from '../cases/places';
import { readText, startOf } from '../files/text-file';
import { projectRoot } from '../project';
import { kindOfEntry } from '../skills';
import { type PersonalFiles, personalAmong } from './personal-files';
import { isPrivate } from './private-names';

/** What `--output` writes beside its benchmark.json. */
const REPORT = /^(report\.(html|md)|junit\.xml|eval-.*|shard-\d+-of-\d+\.json)$/;

/** What `skillgauge eval . --format json > result.json` leaves. It is still empty while the evaluation runs. */
function isPrintedResult(path: string): boolean {
  return path.endsWith('.json') && /^(\{\s*"verdict":|$)/.test(startOf(path));
}

/** The files that this process prints to, as in `skillgauge eval . > report.txt 2> log.txt`. */
const OWN_OUTPUTS = [1, 2].flatMap((descriptor) => {
  try {
    return [fstatSync(descriptor, { bigint: true })].filter((each) => each.isFile());
  } catch {
    // On Windows a process may be started without them.
    return [];
  }
});

function isOwnOutput(path: string): boolean {
  return OWN_OUTPUTS.some(({ dev, ino }) => {
    const file = statSync(path, { bigint: true });
    return file.dev === dev && file.ino === ino;
  });
}

/** The project's lessons quote its cases. A course's chapters may share their folder, but have no such frontmatter. */
function isLesson(path: string): boolean {
  const text = path.endsWith('.md') ? readText(path) : '';
  return /^domain:/m.test(text) && /^status:/m.test(text);
}

/** The segments of a real path after the ones that it shares with a folder. */
function partsBeyond(folder: string, path: string): string[] {
  const [from, to] = [folder.split(sep), path.split(sep)];
  const fork = to.findIndex((part, index) => part !== from[index]);
  return fork < 0 ? [] : to.slice(fork);
}

/**
 * The real path of each file in a skill, by its path from the folder with forward slashes. Cases and past results
 * are left out under whatever name a link gives them, and so is a link that leads back up to the skill.
 */
function filesIn(skillFolder: string): Map<string, string> {
  const home = realpathSync.native(skillFolder);
  const answers = answerPaths(skillFolder)
    .filter((path) => existsSync(path))
    .map((path) => realpathSync.native(path))
    .filter((path) => !isWithin(path, home));
  const walk = (folder: string, prefix: string, above: string[]): [path: string, real: string][] => {
    const entries = readdirSync(folder, { withFileTypes: true });
    // waza keeps its cases and their inputs beside eval.yaml.
    const waza = entries.some(({ name }) => /^eval\.ya?ml$/i.test(name));
    const hasReports = ['benchmark.json', 'report.html'].every((name) => entries.some((entry) => entry.name === name));
    return entries.flatMap((entry): [string, string][] => {
      const path = join(folder, entry.name);
      const kind = kindOfEntry(folder, entry);
      if (!kind || isPrivate(entry.name) || (waza && ['tasks', 'fixtures'].includes(entry.name))) return [];
      if (hasReports && REPORT.test(entry.name)) return [];
      const real = entry.isSymbolicLink() ? realpathSync.native(path) : path;
      if (real !== path && partsBeyond(home, real).some((part) => part !== 'node_modules' && isPrivate(part)))
        return [];
      if (answers.some((answer) => isWithin(answer, real))) return [];
      if (kind === 'file')
        return isOwnOutput(real) || (prefix === '' && isPrintedResult(real)) ? [] : [[prefix + entry.name, real]];
      const loops = above.some((seen) => partsBeyond(seen, real).length === 0);
      return loops ? [] : walk(real, `${prefix}${entry.name}/`, [...above, real]);
    });
  };
  const isProject = projectRoot(home) === home;
  const files = walk(home, '', [home]);
  return new Map(files.filter(([path, real]) => !(isProject && path.startsWith('lessons/') && isLesson(real))));
}

export function personalFiles(skillFolder: string): PersonalFiles {
  return personalAmong(skillFolder, filesIn(skillFolder));
}

/** The files that make up a skill for an agent, sorted, from its folder and with forward slashes. */
export function contentFiles(skillFolder: string): string[] {
  const files = filesIn(skillFolder);
  for (const path of personalAmong(skillFolder, files).leftOut) files.delete(path);
  return [...files.keys()].sort();
}
