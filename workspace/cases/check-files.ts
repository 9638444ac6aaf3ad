import { readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { SCRIPT } from '../command-line';
import { isTemporaryFile } from '../content/litter';
import { isPrivate } from '../content/private-names';
import { FOREIGN_FOLDERS, kindOf } from '../skills';
import { type Case, commandsIn } from './case';
import { hasCaseFileName, skillFolderAround } from './places';

const WORD = /"[^"]*"|'[^']*'|[^\s"'|&;<>()=]+/g;

/** A word of a command, between two offsets, and the author's file or folder that it names. */
interface KeptWord {
  start: number;
  end: number;
  path: string;
}

const nameIn = (word: string): string => posix.normalize(word.replace(/^["']|["']$/g, '').replaceAll('\\', '/'));

/**
 * What a command check takes from the author and not from the run's folder: a path that starts with
 * `evals/`, and a script that lies beside the cases or in the skill. An input of the case is the run's own copy.
 */
export function keptWords(command: string, { origin, files }: Case): KeptWord[] {
  const skill = skillFolderAround(origin.file);
  if (!skill) return [];
  const homes = [dirname(origin.file), join(skill, 'evals'), skill, join(skill, 'evals', 'files')];
  return [...command.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const name = nameIn(word);
    if (isAbsolute(name) || files.some(({ target }) => target === name)) return [];
    const bases = name.startsWith('evals/') ? [skill] : SCRIPT.test(name) ? homes : [];
    const path = bases.map((base) => join(base, name)).find((candidate) => kindOf(candidate));
    return path ? [{ start: index, end: index + word.length, path }] : [];
  });
}

/** A script under `evals/` that the author does not have, and that the case does not ask the agent to write. */
export function missingScript(command: string, each: Case): string | undefined {
  const kept = keptWords(command, each).map(({ start }) => start);
  return [...command.matchAll(WORD)]
    .flatMap(({ 0: word, index }) => (kept.includes(index) ? [] : nameIn(word)))
    .filter((name) => /^evals\/[^*?$[{]+$/.test(name) && SCRIPT.test(name))
    .find((name) => !each.prompt.includes(posix.basename(name)) && !each.files.some(({ target }) => target === name));
}

/** Without dot-files and caches, which a test runner writes there by itself. */
function filesUnder(folder: string): string[] {
  const ignore = [...FOREIGN_FOLDERS].map((name) => `**/${name}/**`);
  return globSync('**', { cwd: folder, ignore })
    .filter((name) => !hasCaseFileName(name) && !isTemporaryFile(posix.basename(name)))
    .sort()
    .map((name) => join(folder, name));
}

/** The author's files that a command check reads: those that it names, and those in a folder that it names. */
function keptFiles(command: string, each: Case): string[] {
  return keptWords(command, each).flatMap(({ path }) => (kindOf(path) === 'folder' ? filesUnder(path) : path));
}

/** The files that a case's setup and command checks name, and those beside them in `evals/`, which a script may read. */
export function checkFiles(each: Case): string[] {
  const named = commandsIn(each).flatMap((command) => keptFiles(command, each));
  const folders = named.map((path) => dirname(path)).filter((folder) => folder.split(sep).includes('evals'));
  const beside = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => !isPrivate(name))
      .sort()
      .map((name) => join(folder, name)),
  );
  return [...new Set([...named, ...beside])].filter((path) => kindOf(path) === 'file');
}
