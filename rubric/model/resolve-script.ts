import { posix } from 'node:path';
import { joined } from '../resources/locate';
import { variableAt } from '../resources/path-tokens';

/** Where a command runs. */
export type WorkingFolder =
  /** No `cd` has come before it. */
  | { kind: 'start' }
  /** A folder of the skill, as a path from the skill's own. */
  | { kind: 'skill'; path: string }
  | { kind: 'elsewhere'; written: string };

/** What a path in a command is looked up in. */
export interface Surroundings {
  skillName: string;
  scripts: readonly string[];
  isFolder(path: string): boolean;
}

/** The rest of a path that starts from the skill's folder by a variable, a placeholder or the skill's own name. */
function fromSkillFolder(written: string, skillName: string): string | undefined {
  const path = `${written}/`;
  const own = `/${path}`.lastIndexOf(`/${skillName}/`);
  const length = variableAt(path)?.length ?? (own < 0 ? undefined : own + skillName.length + 1);
  return length === undefined ? undefined : joined('.', written.slice(length) || '.');
}

export function folderAfter(
  written: string,
  current: WorkingFolder,
  { skillName, isFolder }: Surroundings,
): WorkingFolder {
  const base = current.kind === 'skill' ? current.path : '.';
  const relative = current.kind === 'elsewhere' || /^[/~$<]/.test(written) ? undefined : joined(base, written);
  const path = [relative, fromSkillFolder(written, skillName)].find(
    (each) => each && !each.startsWith('..') && isFolder(each),
  );
  return path ? { kind: 'skill', path } : { kind: 'elsewhere', written };
}

/** The shipped script that a path means, even where it would not lead there as it is written. */
export function resolveScript(
  written: string,
  folder: WorkingFolder,
  { skillName, scripts }: Surroundings,
): string | undefined {
  const path = written.replaceAll('\\', '/');
  const ending = `/${posix.basename(path)}`;
  const alike = scripts.filter((script) => script.endsWith(ending) || script === ending.slice(1));
  if (alike.length === 0) return undefined;
  const meant = [
    folder.kind === 'skill' ? joined(folder.path, path) : undefined,
    joined('.', path),
    fromSkillFolder(path, skillName),
  ];
  const exact = meant.find((candidate) => candidate && alike.includes(candidate));
  if (exact) return exact;
  if (/skills\/[\w-]+\//.test(path) && !path.includes(`${skillName}/`)) return undefined;
  // What stands in front is a variable, a placeholder or the way up from a reference file.
  const tail = /^(?:.*[$<{][^/]*|\.\.|\/?path\/to[^/]*(?:\/skill)?)\/(.*)/.exec(path)?.[1] ?? path.replace(/^\.\//, '');
  const [only, second] = alike.filter(
    (script) => script === tail || (/^(?:scripts|bin|tools)\//.test(script) && script.endsWith(`/${tail}`)),
  );
  return second ? undefined : only;
}
