import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { readText } from '../files/text-file';
import { ancestors } from '../project';
import { isSkillFile, kindOf } from '../skills';
import { parseDataText } from './data-text';
import { isTriggerSet } from './json-shapes';

const CASE_FILE = /^(evals\.json|test-prompts\.json|eval\.ya?ml)$/i;
const TRIGGER_FILE = /^(eval[-_]queries\.json|trigger[-_](tests?|evals?)\.(json|ya?ml))$/i;
const MAX_TRIGGER_SET_BYTES = 1_000_000;

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== '..';
}

function namesIn(folder: string): string[] {
  return kindOf(folder) === 'folder' ? readdirSync(folder).sort() : [];
}

/** waza keeps the cases of `skills/<name>/` in `evals/<name>/`, beside `skills/`. */
export function outsideSuite(skillFolder: string): string | undefined {
  if (basename(dirname(skillFolder)) !== 'skills') return undefined;
  const folder = join(skillFolder, '..', '..', 'evals', basename(skillFolder));
  return namesIn(folder).some((name) => /^eval\.ya?ml$/.test(name)) ? folder : undefined;
}

/** Where Skillgauge writes a skill's cases. */
export function defaultCaseFile(skillFolder: string): string {
  return join(skillFolder, 'evals', 'evals.json');
}

export function hasCaseFileName(path: string): boolean {
  return CASE_FILE.test(basename(path)) || TRIGGER_FILE.test(basename(path));
}

export function holdsOnlyTriggers(path: string): boolean {
  return !CASE_FILE.test(basename(path));
}

/** Trigger sets have no fixed name, so any JSON file beside the cases may be one. */
function isUnnamedTriggerSet(path: string): boolean {
  if (!path.endsWith('.json') || statSync(path).size > MAX_TRIGGER_SET_BYTES) return false;
  const text = readText(path);
  if (!text.includes('"should_trigger"')) return false;
  const data = parseDataText(path, text);
  // One that does not parse is listed, so that its fault is reported.
  return !data.ok || isTriggerSet(data.value.value);
}

/** The files that hold a skill's cases and trigger tests. waza's task files are reached through its `eval.yaml`. */
export function caseFilesOf(skillFolder: string): string[] {
  return [join(skillFolder, 'evals'), skillFolder, outsideSuite(skillFolder) ?? []]
    .flat()
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((path) => kindOf(path) === 'file' && (hasCaseFileName(path) || isUnnamedTriggerSet(path)));
}

/** The folder of the skill that a file would hold cases for. */
export function skillFolderAround(path: string): string | undefined {
  const candidates = ancestors(dirname(path))
    .slice(0, 4)
    .flatMap((folder) =>
      basename(dirname(folder)) === 'evals' ? [folder, join(folder, '..', '..', 'skills', basename(folder))] : folder,
    );
  return candidates.find((folder) => namesIn(folder).some(isSkillFile));
}
