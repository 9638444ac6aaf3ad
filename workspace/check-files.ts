import { dirname, isAbsolute, join, posix } from 'node:path';
import type { Case } from './cases/case';
import { skillFolderAround } from './cases/places';
import { SCRIPT } from './command-line';
import { kindOf } from './skills';

const WORD = /"[^"]*"|'[^']*'|[^\s"'|&;<>()=]+/g;

/** A word of a command, between two offsets, and the author's file that it names. */
export interface KeptFile {
  start: number;
  end: number;
  path: string;
}

/**
 * The files that a command check takes from the author and not from the run's folder: a path that starts with
 * `evals/`, and a script that lies beside the cases or in the skill. An input of the case is the run's own copy.
 */
export function keptFiles(command: string, { origin, files }: Case): KeptFile[] {
  const skill = skillFolderAround(origin.file);
  if (!skill) return [];
  const homes = [dirname(origin.file), join(skill, 'evals'), skill, join(skill, 'evals', 'files')];
  return [...command.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const name = posix.normalize(word.replace(/^["']|["']$/g, '').replaceAll('\\', '/'));
    if (isAbsolute(name) || files.some(({ target }) => target === name)) return [];
    const bases = name.startsWith('evals/') ? [skill] : SCRIPT.test(name) ? homes : [];
    const path = bases.map((base) => join(base, name)).find((candidate) => kindOf(candidate));
    return path ? [{ start: index, end: index + word.length, path }] : [];
  });
}
