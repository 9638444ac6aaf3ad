import { relative } from 'node:path';
import { appendEntries } from '../../workspace/cases/append';
import type { Case, CaseFile } from '../../workspace/cases/case';
import { inputTarget } from '../../workspace/cases/inputs';
import { loadCases } from '../../workspace/cases/load';
import { defaultCaseFile } from '../../workspace/cases/places';
import { scenarioOf } from '../../workspace/cases/scenario';
import { readText } from '../../workspace/files/text-file';
import { caseHash } from '../../workspace/fingerprint';
import { withForwardSlashes } from '../../workspace/snapshot';
import { SAVED_PREFIX } from './drill-case';

/** An input is named by its path where that puts it in the same place, and otherwise written out. */
function writtenInput(file: CaseFile, folder: string, prompt: string): string | object {
  if ('content' in file) return { path: file.target, content: file.content };
  const path = withForwardSlashes(relative(folder, file.source));
  return inputTarget(path, prompt) === file.target ? path : { path: file.target, content: readText(file.source) };
}

/** Adds drills to the skill's own cases, but for those that are there already. Gives the file and the new ids. */
export function saveAsCases(drills: Case[], folder: string, skillName: string): { file: string; ids: string[] } {
  const own = loadCases(folder);
  const [known, taken] = [new Set(own.map(caseHash)), new Set(own.map(({ id }) => id))];
  const entries = drills
    .filter((each) => !known.has(caseHash(each)))
    .map((each) => {
      let id = SAVED_PREFIX + each.id;
      for (let number = 2; taken.has(id); number++) id = `${SAVED_PREFIX}${each.id}-${number}`;
      const { prompt, network, checks, assertions } = each;
      const files = each.files.map((file) => writtenInput(file, folder, prompt));
      const lists = Object.entries({ files, checks, assertions }).filter(([, list]) => list.length > 0);
      return { id, prompt, network, ...scenarioOf(each), ...Object.fromEntries(lists) };
    });
  const file = defaultCaseFile(folder);
  if (entries.length > 0) appendEntries(file, entries, { skill_name: skillName, evals: [] });
  return { file, ids: entries.map(({ id }) => id) };
}
