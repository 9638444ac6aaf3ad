import { posix } from 'node:path';
import type { SkillSnapshot } from '../snapshot';
import { isRepositoryRoot, shippedFiles } from './locate';

const forPeople = String.raw`(?:skill|readme|licen[cs]e|notice|third_party|changelog|contributing|security|authors)[\w.-]*`;
const forTools = String.raw`__\w+__\.py|package(?:-lock)?\.json|tsconfig.*|requirements.*\.txt|pyproject\.toml|.*\.lockb?|.*lock\.yaml|go\.(?:mod|sum)|(?:_?meta(?:data)?|plugin|environment|[\w-]*manifest)\.(?:json|ya?ml)|Makefile`;
const tests = String.raw`test[_-].*|.*[._](?:test|spec)\.\w+`;
const NOT_FOR_THE_AGENT = new RegExp(
  `^(?:evals?|evaluations?|tests?|__tests__|agents)/|/(?:tests?|__tests__)/|(?:^|/)(?:${forPeople}|${forTools}|${tests})$`,
  'i',
);
const TEXT = /\.(?:md|txt|ya?ml|toml|json|html|css|py|[cm]?[jt]sx?|sh|ps1|rb|go|org)$/i;
/** Hosts read these themselves, for the skill's icon among other things. */
const HOST_FILES = /^agents\/.*\.ya?ml$/;
const MAX_READS = 100;

/** A folder that is named without a file after it, or with a pattern, stands for all that is in it. */
function namesFolder(text: string, folder: string): boolean {
  const name = posix.basename(folder);
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const around = text.slice(Math.max(0, at - 1), at + name.length + 80);
    const after = text.slice(at + name.length, at + name.length + 80);
    if (/^\/(?![\w.\u4e00-\u9fff])|^\/[\w.-]*[*<{[$]/.test(after) || (/^["'`/]/.test(around) && /^["'`)]/.test(after)))
      return true;
  }
  return false;
}

function foldersOf(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersOf(folder)];
}

/** The shipped files that no chain of mentions leads to from SKILL.md. Any doubt counts as a mention. */
export function unreachedFiles({ text, files }: SkillSnapshot): string[] {
  const shipped = shippedFiles(files);
  // At the root of a repository, most files are the project's.
  const isRoot = isRepositoryRoot(files, '.');
  let left = shipped.filter((path) => !NOT_FOR_THE_AGENT.test(path) && (!isRoot || path.startsWith('references/')));
  const queue = shipped.filter((path) => HOST_FILES.test(path));
  const follow = (source: string): void => {
    const lower = source.toLowerCase();
    const named = new Set([...new Set(left.flatMap(foldersOf))].filter((folder) => namesFolder(source, folder)));
    // Without its extension, as an import or a table of topics gives it.
    const isNamed = (path: string): boolean => {
      const stem = posix.parse(path).name.toLowerCase();
      return (
        foldersOf(path).some((folder) => named.has(folder)) ||
        lower.includes(stem) ||
        lower.includes(stem.replaceAll(' ', '%20'))
      );
    };
    const reached = new Set(left.filter(isNamed));
    left = left.filter((path) => !reached.has(path));
    queue.push(...[...reached].filter((path) => TEXT.test(path)));
  };
  follow(text);
  for (let reads = 0; left.length > 0 && reads < queue.length; reads++) {
    if (reads === MAX_READS) return [];
    follow(files.read(queue[reads] ?? '') ?? '');
  }
  return left;
}
