import { basename, dirname, join } from 'node:path';
import { t } from '../locale';
import type { Case, TriggerQuery } from './case';
import { isYaml } from './data-text';
import { readClaudeCase } from './formats/claude-plugin';
import { readDotnet } from './formats/dotnet';
import type { Field } from './formats/field';
import { readJsonShapes } from './formats/json-shapes';
import { readPromptfoo } from './formats/promptfoo';
import { readSkillUp } from './formats/skill-up';
import { readTessl } from './formats/tessl';
import { readVally } from './formats/vally';
import { readWaza } from './formats/waza';
import { resolveInputs } from './inputs';
import { type LooseDetails, looseProblems } from './loose/problems';
import { caseFolderId } from './places';
import { type FileProblem, type ReadCase, Suite } from './suite';

export interface CaseFileContent {
  /** Those that are set aside too. */
  cases: Case[];
  triggers: TriggerQuery[];
  /** In this file, and in those that it leads to. */
  problems: FileProblem[];
  /** The errors that concern one case each, and so set it aside. Any other error spoils the whole file. */
  caseFaults: FileProblem[];
  /** Warnings of checks that a wrong answer passes. Only the editor needs their places. */
  findLooseChecks(): (FileProblem & LooseDetails)[];
  /** Whether any case is free of them. */
  hasSoundCase: boolean;
  opened: string[];
}

type Reader = (file: Field, suite: Suite) => void;

/** Four tools call their file `eval.yaml`, and a key at its top tells them apart. */
function yamlReader(file: Field): Reader {
  if (/^promptfooconfig/i.test(basename(file.data.path))) return readPromptfoo;
  const readers = { stimuli: readVally, scenarios: readDotnet, cases: readSkillUp };
  return Object.entries(readers).find(([key]) => file.get(key).value !== null)?.[1] ?? readWaza;
}

/** Reads a case file in whichever format it has, without looking for its cases' inputs. */
export function readSuite(path: string, skillFolder: string, unsaved?: { path: string; text: string }): Suite {
  const suite = new Suite(path, skillFolder, unsaved);
  const id = caseFolderId(path, skillFolder);
  if (suite.textOf(path).trim() === '') {
    suite.opened.add(path);
    return suite;
  }
  const file = id ? suite.openCase(path, id) : suite.open(path);
  if (file && id) (path.endsWith('.json') ? readTessl : readClaudeCase)(file, suite, id);
  else if (file) (isYaml(path) ? yamlReader(file) : readJsonShapes)(file, suite);
  return suite;
}

function reportWeaknesses({ written, data }: ReadCase): void {
  const { at, checks, assertions, expected, unsupported, ignoredKeys, blockingKeys } = written;
  if (unsupported.length > 0) {
    const names = unsupported.join(', ');
    data.report(at, t(`Skillgauge cannot run: ${names}.`, `Skillgauge 无法运行：${names}。`), 'warning');
  }
  if (blockingKeys) {
    const names = blockingKeys.join(', ');
    const message = t(
      `This case will not be run: Skillgauge does not support ${names}, and the task would be another without it.`,
      `此用例不会运行：Skillgauge 不支持 ${names}，缺了它就不是同一个任务。`,
    );
    data.report(at, message, 'warning');
  }
  if (ignoredKeys) {
    const names = ignoredKeys.join(', ');
    data.report(at, t(`Skillgauge does not read: ${names}.`, `Skillgauge 不读取：${names}。`), 'warning');
  }
  if (checks.length + assertions.length === 0 && expected === undefined) {
    const message = t(
      'Nothing says what a good answer is. Add checks, assertions or expected_output.',
      '没有说明什么是好的回答。请添加 checks、assertions 或 expected_output。',
    );
    data.report(at, message, 'warning');
  }
}

/** The case with its inputs; or, where it has a fault, only what names it and the cause. */
function finishCase(read: ReadCase, suite: Suite, ids: Set<string>): Case {
  const { written, data, faults } = read;
  const { at, bases, ...rest } = written;
  const { skillFolder, boundaries, opened } = suite;
  const { id, prompt } = written;
  const before = suite.problems.length;
  const key = `${data.path}\n${id}`;
  if (ids.has(key)) data.report([...at, 'id'], t(`Another case has the id ${id}.`, `已有用例使用 id ${id}。`));
  ids.add(key);
  const usualBases = [skillFolder, dirname(data.path), join(skillFolder, 'evals', 'files')];
  const files = resolveInputs(written, { boundaries, bases: bases ?? usualBases, skillFolder, opened }, data);
  faults.push(...suite.problems.slice(before));
  const origin = { file: data.path, line: data.lineAt(data.span(at).start) };
  const [fault] = faults;
  if (!fault) {
    reportWeaknesses(read);
    return { ...rest, files, origin };
  }
  const cause = fault.data.withPlace(fault.message.replace(/[.。]$/, ''), fault.start);
  return { id, prompt, files: [], checks: [], assertions: [], unsupported: [], blockingKeys: [cause], origin };
}

/** The cases, trigger tests and problems that a file leads to. `unsaved` stands in for one file on the disk. */
export function readCaseFile(
  path: string,
  skillFolder: string,
  unsaved?: { path: string; text: string },
): CaseFileContent {
  const suite = readSuite(path, skillFolder, unsaved);
  const ids = new Set<string>();
  const cases = suite.cases.map((each) => finishCase(each, suite, ids));
  return {
    cases,
    triggers: suite.triggers,
    problems: suite.problems,
    caseFaults: suite.cases.flatMap(({ faults }) => faults),
    findLooseChecks: () => suite.cases.flatMap(looseProblems),
    hasSoundCase: suite.cases.some(({ faults }) => faults.length === 0),
    opened: [...suite.opened],
  };
}
