import { basename, dirname, extname, join } from 'node:path';
import { UserError } from '../user-error';
import type { Case, TriggerQuery } from './case';
import { type CaseFileContent, readCaseFile, readSuite } from './case-file';
import { type CaseProblem, isYaml } from './data-text';
import type { LooseDetails } from './loose/problems';
import {
  caseFilesOf,
  caseFolderId,
  hasCaseFileName,
  holdsOnlyTriggers,
  isWithin,
  namedCaseFiles,
  outsideFolders,
  skillFoldersAround,
} from './places';
import type { FileProblem } from './suite';

const MAX_PROBLEMS_SHOWN = 10;

function faultLines(faults: FileProblem[]): string {
  const lines = faults.map(({ data, start, message }) => `${data.path}:${data.lineAt(start)}: ${message}`);
  return [...new Set(lines)].slice(0, MAX_PROBLEMS_SHOWN).join('\n');
}

/** A fault outside any case is refused, and so are faults in cases that leave nothing to run. */
function soundFiles(
  paths: string[],
  skillFolder: string,
  isLeft: (file: CaseFileContent) => boolean,
): CaseFileContent[] {
  const files = paths.map((path) => readCaseFile(path, skillFolder));
  const tolerated = new Set(files.some(isLeft) ? files.flatMap(({ caseFaults }) => caseFaults) : []);
  const faults = files
    .flatMap(({ problems }) => problems)
    .filter((each) => each.severity === 'error' && !tolerated.has(each));
  const [first] = faults;
  if (!first) return files;
  const { data, start } = first;
  throw new UserError(faultLines(faults), { code: 'open-file', file: data.path, line: data.lineAt(start) });
}

/** A skill's cases, and the faults for which some of them are set aside, a line each. */
export function loadCasesAndFaults(skillFolder: string): { cases: Case[]; faults: string } {
  const paths = caseFilesOf(skillFolder).filter((path) => !holdsOnlyTriggers(path));
  const files = soundFiles(paths, skillFolder, ({ hasSoundCase }) => hasSoundCase);
  const byId = new Map<string, Case>();
  for (const each of files.flatMap(({ cases }) => cases)) {
    // Two files that both count from 1 are common, and no fault.
    const stem = basename(each.origin.file, extname(each.origin.file));
    let id = each.id;
    while (byId.has(id)) id = `${stem}-${id}`;
    byId.set(id, { ...each, id });
  }
  return { cases: [...byId.values()], faults: faultLines(files.flatMap(({ caseFaults }) => caseFaults)) };
}

/** A skill's cases from all its case files; `[]` where it has none. One that is set aside has `blockingKeys`. */
export function loadCases(skillFolder: string): Case[] {
  return loadCasesAndFaults(skillFolder).cases;
}

/** The prompts that should and should not make an agent pick the skill, each once. */
export function loadTriggers(skillFolder: string): TriggerQuery[] {
  const files = soundFiles(
    caseFilesOf(skillFolder),
    skillFolder,
    (file) => file.hasSoundCase || file.triggers.length > 0,
  );
  return [...new Map(files.flatMap(({ triggers }) => triggers).map((trigger) => [trigger.query, trigger])).values()];
}

/** The files and folders that hold cases or answers, which no agent may see. Absolute; they need not exist. */
export function answerPaths(skillFolder: string): string[] {
  const folders = [join(skillFolder, 'evals'), ...outsideFolders(skillFolder)];
  const files = namedCaseFiles(skillFolder);
  const ledTo = files
    .filter((path) => isYaml(path) && !folders.some((folder) => isWithin(folder, path)))
    .flatMap((path) => {
      const { opened, cases } = readSuite(path, skillFolder);
      // waza keeps its inputs beside the suite.
      return [...opened, ...(cases.some(({ written }) => written.bases) ? [join(dirname(path), 'fixtures')] : [])];
    });
  return [...new Set([...folders, ...files, ...ledTo])];
}

/** The problems in a case file's unsaved text; `undefined` when the file is not one. */
export function caseFileProblems(path: string, text: string): (CaseProblem & LooseDetails)[] | undefined {
  if (!isYaml(path) && !/(\.json|[\\/](prompt|graders[\\/].+|mocks[\\/].+)\.md)$/i.test(path)) return undefined;
  for (const skill of skillFoldersAround(path)) {
    const isBeside = [skill, join(skill, 'evals')].includes(dirname(path)) && hasCaseFileName(path);
    // A YAML suite may lead to any file, and a case that is a folder to those in it.
    const mayLeadThere = (file: string): boolean =>
      file === path || (caseFolderId(file, skill) ? isWithin(dirname(file), path) : isYaml(file));
    for (const file of isBeside ? [path] : caseFilesOf(skill).filter(mayLeadThere)) {
      const { opened, problems, findLooseChecks } = readCaseFile(file, skill, { path, text });
      if (!opened.includes(path)) continue;
      // What the cases share is read once for each of them.
      const own = [...problems, ...findLooseChecks()].filter(({ data }) => data.path === path);
      return [...new Map(own.map(({ data: _, ...each }) => [`${each.start} ${each.message}`, each])).values()];
    }
  }
  return undefined;
}
