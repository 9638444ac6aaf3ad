import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join, normalize, posix } from 'node:path';
import { t } from '../locale';
import { isSkillFile, kindOf } from '../skills';
import { UserError } from '../user-error';
import type { CaseFile } from './case';
import type { DataText } from './data-text';
import { hasCaseFileName, isWithin } from './places';
import { leavesItsFolder, type WrittenCase, type WrittenFile, withForwardSlashes } from './written';

const MAX_FILES = 2000;
const STORAGE_PREFIX = /^(evals(\/|$))?((files|fixtures)(\/|$))?/;

export interface InputPlaces {
  /** No input may lie outside these real paths, through `..` or through a link. */
  boundaries: string[];
  /** The folders that a written path may start from, in order. */
  bases: string[];
  skillFolder: string;
  /** Other files that hold answers. */
  opened: Set<string>;
}

/** Where an input lands: without the folders that only store it, unless the prompt names them. */
export function inputTarget(path: string, prompt: string): string {
  const short = path.replace(STORAGE_PREFIX, '');
  const longer = [path, path.replace(/^evals\//, '')].filter(
    (name) => name.length > short.length && name.includes('/'),
  );
  return longer.find((name) => withForwardSlashes(prompt).includes(name)) ?? short;
}

function outside(path: string): UserError {
  return new UserError(
    t(
      `${path} is outside the skill, where a case may not reach. Copy it into evals/files/.`,
      `${path} 位于技能之外，用例不能访问。请把它复制到 evals/files/。`,
    ),
  );
}

function* filesAt(source: string, target: string, places: InputPlaces, above: string[] = []): Generator<CaseFile> {
  const real = realpathSync.native(source);
  if (!places.boundaries.some((folder) => isWithin(folder, real))) throw outside(target);
  if (above.includes(real)) return;
  if (kindOf(real) === 'folder') {
    for (const name of readdirSync(real).sort()) {
      if (!kindOf(join(source, name))) continue;
      yield* filesAt(join(source, name), posix.join(target, name), places, [...above, real]);
    }
    return;
  }
  const skill = realpathSync.native(places.skillFolder);
  const isTop = [skill, join(skill, 'evals')].includes(join(real, '..'));
  const isBesideSuite = hasCaseFileName(source) && [...places.opened].some((path) => dirname(path) === dirname(source));
  if ((isTop && (isSkillFile(real) || hasCaseFileName(real))) || isBesideSuite || places.opened.has(source)) {
    throw new UserError(
      t(
        `${target} would show the skill or the answers to both arms. Leave it out.`,
        `${target} 会把技能或答案暴露给两组运行，请将其移除。`,
      ),
    );
  }
  yield { source, target };
}

function inputsNamed(file: WrittenFile, prompt: string, places: InputPlaces): Iterable<CaseFile> {
  const path = posix.normalize(withForwardSlashes(file.path)).replace(/(?<=.)\/$/, '');
  if (leavesItsFolder(path)) throw outside(file.path);
  if (file.content !== undefined) return [{ target: path, content: file.content }];
  if (file.source) return filesAt(normalize(file.source), path, places);
  const source = places.bases.map((base) => join(base, path)).find((candidate) => kindOf(candidate));
  if (source) return filesAt(source, inputTarget(path, prompt), places);
  throw new UserError(
    t(
      `${file.path} is not in this skill. Paths start at the skill's folder, as in evals/files/may.csv.`,
      `技能中没有 ${file.path}。路径从技能文件夹算起，例如 evals/files/may.csv。`,
    ),
  );
}

/** Finds a case's inputs on disk, and reports each that is missing or out of bounds. */
export function resolveInputs({ files, prompt }: WrittenCase, places: InputPlaces, data: DataText): CaseFile[] {
  const byTarget = new Map<string, CaseFile>();
  const add = (input: CaseFile): void => {
    const earlier = byTarget.get(input.target);
    if (earlier && JSON.stringify(earlier) !== JSON.stringify(input)) {
      throw new UserError(t(`Two inputs would both land at ${input.target}.`, `有两个输入都会放到 ${input.target}。`));
    }
    if (byTarget.set(input.target, input).size > MAX_FILES) {
      throw new UserError(t(`A case may have ${MAX_FILES} files.`, `每个用例最多 ${MAX_FILES} 个文件。`));
    }
  };
  for (const file of files) {
    try {
      for (const input of inputsNamed(file, prompt, places)) add(input);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      (file.data ?? data).report(file.at, error.message);
    }
  }
  return [...byTarget.values()];
}
