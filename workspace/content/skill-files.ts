import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { contentFiles } from './content-files';

export interface SkillFile {
  content: Buffer;
  executable: boolean;
}

/** A skill's whole folder held in memory, by paths with forward slashes. No agent can find it there. */
export type SkillFiles = ReadonlyMap<string, SkillFile>;

const OWNER_EXECUTE_BIT = 0o100;

export function readSkillFile(file: string): SkillFile {
  return { content: readFileSync(file), executable: (statSync(file).mode & OWNER_EXECUTE_BIT) !== 0 };
}

/** What an agent is given of the skill in a folder. */
export function readSkillFiles(folder: string): Map<string, SkillFile> {
  return new Map(contentFiles(folder).map((path) => [path, readSkillFile(join(folder, path))]));
}

/** The files that only one side has, or that differ by a byte or by their mode. Either can break a script. */
export function differingFiles(a: SkillFiles, b: SkillFiles): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].sort().filter((path) => {
    const [one, other] = [a.get(path), b.get(path)];
    return !one || !other || one.executable !== other.executable || !one.content.equals(other.content);
  });
}
