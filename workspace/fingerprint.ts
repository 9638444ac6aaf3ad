import { createHash } from 'node:crypto';
import { existsSync, fstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Case } from './cases/case';
import { answerPaths } from './cases/load';
import { isWithin } from './cases/places';
import { keptFiles } from './check-files';
import { projectRoot } from './project';
import { FOREIGN_FOLDERS, kindOf, kindOfEntry } from './skills';
import { readText, startOf } from './text-file';

/** Names, at any depth, under which the formats that we read keep cases, answers and past results. */
const CASE_FILE = new RegExp(
  `^(${[
    'evals',
    String.raw`evals\.json`,
    String.raw`eval\.ya?ml`,
    String.raw`test-prompts\.json`,
    String.raw`eval[_-]queries\.json`,
    String.raw`trigger[_-](tests|evals?)\.(json|ya?ml)`,
    String.raw`(benchmark|grading)\.json`,
  ].join('|')})$`,
  'i',
);
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'skillgauge.json']);

const isPrivate = (name: string): boolean => FOREIGN_FOLDERS.has(name) || LITTER.has(name) || CASE_FILE.test(name);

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

/** The project's lessons quote its cases. A course's chapters may share their folder, but have no such header. */
function isLesson(path: string): boolean {
  const text = path.endsWith('.md') ? readText(path) : '';
  return /^domain:/m.test(text) && /^status:/m.test(text);
}

/** The parts of a real path below the point where it parts from a folder. */
function partsBeyond(folder: string, path: string): string[] {
  const [from, to] = [folder.split(sep), path.split(sep)];
  const fork = to.findIndex((part, index) => part !== from[index]);
  return fork < 0 ? [] : to.slice(fork);
}

/**
 * The files that make up a skill for an agent, sorted, from its folder and with forward slashes. Cases and past results
 * are left out under whatever name a link gives them, and so is a link that leads back up to the skill.
 */
export function contentFiles(skillFolder: string): string[] {
  const home = realpathSync.native(skillFolder);
  const answers = answerPaths(skillFolder)
    .filter((path) => existsSync(path))
    .map((path) => realpathSync.native(path))
    .filter((path) => !isWithin(path, home));
  const walk = (folder: string, prefix: string, above: string[]): string[] => {
    const entries = readdirSync(folder, { withFileTypes: true });
    // waza keeps its cases and their inputs beside eval.yaml.
    const waza = entries.some(({ name }) => /^eval\.ya?ml$/i.test(name));
    const hasReports = ['benchmark.json', 'report.html'].every((name) => entries.some((entry) => entry.name === name));
    return entries.flatMap((entry) => {
      const path = join(folder, entry.name);
      const kind = kindOfEntry(folder, entry);
      if (!kind || isPrivate(entry.name) || (waza && ['tasks', 'fixtures'].includes(entry.name))) return [];
      if (hasReports && REPORT.test(entry.name)) return [];
      const real = entry.isSymbolicLink() ? realpathSync.native(path) : path;
      if (real !== path && partsBeyond(home, real).some((part) => part !== 'node_modules' && isPrivate(part)))
        return [];
      if (answers.some((answer) => isWithin(answer, real))) return [];
      if (kind === 'file')
        return isOwnOutput(real) || (prefix === '' && isPrintedResult(real)) ? [] : [prefix + entry.name];
      const loops = above.some((seen) => partsBeyond(seen, real).length === 0);
      return loops ? [] : walk(real, `${prefix}${entry.name}/`, [...above, real]);
    });
  };
  const isProject = projectRoot(home) === home;
  return walk(home, '', [home])
    .filter((path) => !(isProject && path.startsWith('lessons/') && isLesson(join(home, path))))
    .sort();
}

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** The same on every checkout: a text's line ends and byte-order mark do not count. */
function contentHash(content: Buffer): string {
  const asText = (): string =>
    content
      .toString('latin1')
      .replace(/^\xEF\xBB\xBF/, '')
      .replaceAll('\r\n', '\n');
  return createHash('sha256')
    .update(content.includes(0) ? content : Buffer.from(asText(), 'latin1'))
    .digest('hex');
}

/** What an agent is given of a skill, as a hash. `text` stands in for SKILL.md. */
export function skillHash(skillFile: string, text?: string): string {
  const folder = dirname(skillFile);
  const read = (path: string): Buffer =>
    text !== undefined && path === basename(skillFile) ? Buffer.from(text) : readFileSync(join(folder, path));
  return hashOf(contentFiles(folder).map((path) => [path.normalize(), contentHash(read(path))]));
}

/** The files that a case's command checks name, and those beside them in `evals/`, which a script may read. */
export function checkFiles(each: Case): string[] {
  const named = each.checks.flatMap((check) => (check.type === 'command' ? keptFiles(check.run, each) : []));
  const folders = named.map(({ path }) => dirname(path)).filter((folder) => folder.split(sep).includes('evals'));
  const beside = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => !isPrivate(name))
      .sort()
      .map((name) => join(folder, name)),
  );
  return [...new Set([...named.map(({ path }) => path), ...beside])].filter((path) => kindOf(path) === 'file');
}

/** What a case asks and how it is graded, as a hash. Its id and its place in the file do not count. */
export function caseHash(each: Case): string {
  const { prompt, expected, files, checks, assertions } = each;
  const inputs = files.map((file) => [
    file.target,
    contentHash('source' in file ? readFileSync(file.source) : Buffer.from(file.content)),
  ]);
  const graders = checkFiles(each).map((path) => contentHash(readFileSync(path)));
  return hashOf([prompt, expected, inputs, checks, assertions, graders]);
}

export function casesHash(cases: Case[]): string {
  return hashOf(cases.map(caseHash).sort());
}
