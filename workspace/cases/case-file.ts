import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { t } from '../locale';
import type { Case, TriggerQuery } from './case';
import { type CaseProblem, type DataText, isYaml, parseDataText } from './data-text';
import { type InputPlaces, resolveInputs } from './inputs';
import { readJsonShapes } from './json-shapes';
import { isWithin, outsideSuite } from './places';
import { joinUnread } from './unread-keys';
import { readWaza } from './waza';
import { type Graders, leavesItsFolder, type WrittenCase } from './written';

/** A waza suite, which its task files take their shared graders and their inputs' folder from. */
export interface Suite {
  folder: string;
  graders: Graders;
  taskFiles: string[];
}

export interface CaseFileContent {
  cases: Case[];
  triggers: TriggerQuery[];
  suite?: Suite;
  problems: CaseProblem[];
}

function inputPlaces(path: string, skillFolder: string, suite?: Suite): InputPlaces {
  const boundary = isWithin(skillFolder, path) ? skillFolder : (outsideSuite(skillFolder) ?? skillFolder);
  const bases = suite
    ? [join(suite.folder, 'fixtures'), suite.folder]
    : [skillFolder, dirname(path), join(skillFolder, 'evals', 'files')];
  return { boundary, bases, skillFolder, taskFiles: suite?.taskFiles ?? [] };
}

function taskFilesOf(patterns: string[], folder: string, data: DataText): string[] {
  const files = patterns.flatMap((pattern, index) => {
    const options = { cwd: folder, followSymbolicLinks: false };
    const found = leavesItsFolder(pattern) ? [] : globSync(pattern, options).filter((name) => !leavesItsFolder(name));
    if (found.length === 0) {
      data.report(
        ['tasks', index],
        t(`No file under this folder matches ${pattern}.`, `此文件夹下没有匹配 ${pattern} 的文件。`),
      );
    }
    return found.sort().map((name) => join(folder, name));
  });
  return [...new Set(files)];
}

function withShared(written: WrittenCase, shared?: Graders): WrittenCase {
  if (!shared) return written;
  return {
    ...written,
    checks: [...written.checks, ...shared.checks],
    assertions: [...written.assertions, ...shared.assertions],
    unsupported: [...written.unsupported, ...shared.unsupported],
    ...joinUnread(written, shared),
  };
}

function reportWeaknesses(cases: WrittenCase[], data: DataText): void {
  const ids = new Set<string>();
  for (const { id, at, checks, assertions, expected, unsupported, ignoredKeys, blockingKeys } of cases) {
    if (ids.has(id)) data.report([...at, 'id'], t(`Another case has the id ${id}.`, `已有用例使用 id ${id}。`));
    ids.add(id);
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
}

/** Line numbers of offsets that come in rising order. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let counted = 0;
  return (offset) => {
    line += text.slice(counted, offset).split('\n').length - 1;
    counted = offset;
    return line;
  };
}

/** The cases, trigger tests and problems in a text. It looks at the disk only for the files that the text names. */
export function readCaseFile(path: string, text: string, skillFolder: string, suite?: Suite): CaseFileContent {
  if (text.trim() === '') return { cases: [], triggers: [], problems: [] };
  const parsed = parseDataText(path, text);
  if (!parsed.ok) {
    return { cases: [], triggers: [], problems: parsed.problems.map((problem) => ({ ...problem, severity: 'error' })) };
  }
  const data = parsed.value;
  const written = isYaml(path) ? readWaza(data) : readJsonShapes(data, basename(skillFolder));
  const whole = written.cases.map((each) => withShared(each, suite?.graders));
  if (data.problems.length === 0) reportWeaknesses(whole, data);
  const places = inputPlaces(path, skillFolder, suite);
  const lineOf = lineCounter(text);
  const cases = whole.map((each): Case => {
    const { at, ...rest } = each;
    const origin = { file: path, line: lineOf(data.span(at).start) };
    return { ...rest, files: resolveInputs(each, places, data), origin };
  });
  const folder = dirname(path);
  const own = written.suite && {
    folder,
    graders: written.suite.graders,
    taskFiles: taskFilesOf(written.suite.tasks, folder, data),
  };
  return { cases, triggers: written.triggers, suite: own, problems: data.problems };
}
