import { relative } from 'node:path';
import { appendEntries } from '../../workspace/cases/append';
import type { Case, CaseFile } from '../../workspace/cases/case';
import { inputTarget } from '../../workspace/cases/inputs';
import { loadCases } from '../../workspace/cases/load';
import { defaultCaseFile } from '../../workspace/cases/places';
import { scenarioOf } from '../../workspace/cases/scenario';
import { readText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { withForwardSlashes } from '../../workspace/snapshot';
import { UserError } from '../../workspace/user-error';
import { isSame } from '../planning/matching';
import { SAVED_PREFIX } from './drill-case';

/** An input is named by its path where that puts it in the same place, and otherwise written out. */
function writtenInput(file: CaseFile, folder: string, prompt: string): string | object {
  if ('content' in file) return { path: file.target, content: file.content };
  const path = withForwardSlashes(relative(folder, file.source));
  if (inputTarget(path, prompt) === file.target) return path;
  const content = readText(file.source);
  if (!/[\0\uFFFD]/.test(content)) return { path: file.target, content };
  throw new UserError(
    t(
      `The drill's input ${path} is not text, so it cannot be written into a case. Copy it to evals/files/${file.target}, in a case of your own.`,
      `演练的输入 ${path} 不是文本，无法写入用例。请把它复制到 evals/files/${file.target}，并用在你自己的用例中。`,
    ),
  );
}

/** Adds drills to the skill's own cases, but for those that are there already. Gives the file and the new ids. */
export function saveAsCases(drills: Case[], folder: string, skillName: string): { file: string; ids: string[] } {
  const own = loadCases(folder);
  const taken = new Set(own.map(({ id }) => id));
  // A hash would not do, since reading a case puts its keys in another order.
  const testOf = ({ prompt, checks, assertions, mocks }: Case): unknown => ({ prompt, checks, assertions, mocks });
  const entries = drills
    .filter((each) => !own.some((other) => isSame(testOf(other), testOf(each))))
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
