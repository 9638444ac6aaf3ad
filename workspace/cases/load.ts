import { basename, dirname, extname, join } from 'node:path';
import { valueOrThrow } from '../files/json-file';
import { readText } from '../files/text-file';
import type { Case, TriggerQuery } from './case';
import { type CaseFileContent, readCaseFile, type Suite } from './case-file';
import { type CaseProblem, isYaml } from './data-text';
import { caseFilesOf, hasCaseFileName, holdsOnlyTriggers, outsideSuite, skillFolderAround } from './places';

const MAX_PROBLEMS_SHOWN = 10;

interface LoadedFile extends CaseFileContent {
  path: string;
  text: string;
}

function loadFile(path: string, skillFolder: string, suite?: Suite): LoadedFile[] {
  const text = readText(path);
  const content = readCaseFile(path, text, skillFolder, suite);
  const tasks = suite ? [] : (content.suite?.taskFiles ?? []).filter((task) => task !== path);
  return [{ path, text, ...content }, ...tasks.flatMap((task) => loadFile(task, skillFolder, content.suite))];
}

function soundFiles(paths: string[], skillFolder: string): LoadedFile[] {
  return paths
    .flatMap((path) => loadFile(path, skillFolder))
    .map((file) => {
      const problems = file.problems.filter(({ severity }) => severity === 'error').slice(0, MAX_PROBLEMS_SHOWN);
      return valueOrThrow(
        problems.length > 0 ? { ok: false, problems } : { ok: true, value: file },
        file.path,
        file.text,
      );
    });
}

/** A skill's cases from all its case files; `[]` where it has none. A faulty file is refused by name and line. */
export function loadCases(skillFolder: string): Case[] {
  const paths = caseFilesOf(skillFolder).filter((path) => !holdsOnlyTriggers(path));
  const byId = new Map<string, Case>();
  for (const each of soundFiles(paths, skillFolder).flatMap(({ cases }) => cases)) {
    // Two files that both count from 1 are common, and no fault.
    const stem = basename(each.origin.file, extname(each.origin.file));
    let id = each.id;
    while (byId.has(id)) id = `${stem}-${id}`;
    byId.set(id, { ...each, id });
  }
  return [...byId.values()];
}

/** The prompts that should and should not make an agent pick the skill, each once. */
export function loadTriggers(skillFolder: string): TriggerQuery[] {
  const all = soundFiles(caseFilesOf(skillFolder), skillFolder).flatMap(({ triggers }) => triggers);
  return [...new Map(all.map((trigger) => [trigger.query, trigger])).values()];
}

function suitesOf(skillFolder: string): Suite[] {
  return caseFilesOf(skillFolder)
    .filter(isYaml)
    .flatMap((path) => readCaseFile(path, readText(path), skillFolder).suite ?? []);
}

/** The files and folders that hold cases or answers, which no agent may see. Absolute; they need not exist. */
export function answerPaths(skillFolder: string): string[] {
  const waza = suitesOf(skillFolder).flatMap(({ folder, taskFiles }) => [join(folder, 'fixtures'), ...taskFiles]);
  const paths = [join(skillFolder, 'evals'), outsideSuite(skillFolder) ?? [], caseFilesOf(skillFolder), waza];
  return [...new Set(paths.flat())];
}

/** The problems in a case file's unsaved text; `undefined` when the file is not one. */
export function caseFileProblems(path: string, text: string): CaseProblem[] | undefined {
  const skillFolder = /\.(json|ya?ml)$/i.test(path) ? skillFolderAround(path) : undefined;
  if (!skillFolder) return undefined;
  const suite = isYaml(path) ? suitesOf(skillFolder).find(({ taskFiles }) => taskFiles.includes(path)) : undefined;
  const isBeside = [skillFolder, join(skillFolder, 'evals')].includes(dirname(path));
  const isCaseFile = suite || (isBeside && hasCaseFileName(path)) || caseFilesOf(skillFolder).includes(path);
  return isCaseFile ? readCaseFile(path, text, skillFolder, suite).problems : undefined;
}
