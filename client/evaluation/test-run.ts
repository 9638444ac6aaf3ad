import {
  CancellationError,
  type CancellationToken,
  type ExtensionContext,
  type TestController,
  type TestItem,
  type TestItemCollection,
  TestMessage,
  type TestRun,
  type TestRunRequest,
} from 'vscode';
import type { CaseAsTest } from '../../reports/evaluation/case-as-test';
import { RemediableError, showWithRemedy } from '../app/remedies';
import { read } from '../app/requests';
import { messageOf } from '../command';
import { skillAt } from '../current-skill';
import { runEvaluation } from './evaluate';
import { showReport } from './pages';
import { runRequest, type SkillContext } from './tasks';

const itemsOf = (collection: TestItemCollection): TestItem[] => [...collection].map(([, item]) => item);

/** The chosen cases of each skill. A skill whose case file is faulty has none. */
function chosenBySkill(
  controller: TestController,
  { include, exclude = [] }: TestRunRequest,
): Map<TestItem, TestItem[]> {
  const chosen = new Map<TestItem, TestItem[]>();
  for (const item of include ?? itemsOf(controller.items)) {
    const skill = item.parent ?? item;
    const cases = (item.parent ? [item] : itemsOf(item.children)).filter((each) => !exclude.includes(each));
    if (exclude.includes(skill) || (cases.length === 0 && !skill.error)) continue;
    chosen.set(skill, [...new Set([...(chosen.get(skill) ?? []), ...cases])]);
  }
  return chosen;
}

/** The output pane is a terminal, and quoted text must not steer it. */
function write(run: TestRun, text: string, item?: TestItem): void {
  run.appendOutput(`${text.replace(/(?!\n)\p{Cc}/gu, ' ').replaceAll('\n', '\r\n')}\r\n`, undefined, item);
}

function mark(run: TestRun, item: TestItem, { state, summary, details, durationMs }: CaseAsTest): void {
  const text = [summary, ...details].join('\n');
  write(run, `${item.id}: ${text}`, item);
  if (state === 'passed') run.passed(item, durationMs);
  else if (state === 'skipped') run.skipped(item);
  else run[state](item, new TestMessage(text), durationMs);
}

async function runSkill(
  subject: SkillContext,
  cases: TestItem[],
  isWhole: boolean,
  run: TestRun,
  token: CancellationToken,
): Promise<string> {
  const onProgress = (): void => {
    for (const item of cases) run.started(item);
  };
  const { context, skill } = subject;
  const request = { ...(await runRequest(subject)), case: isWhole ? [] : cases.map((item) => item.id) };
  const id = await runEvaluation(subject, request, { token, onProgress, showsErrors: true });
  const [[listed], report] = await Promise.all([
    read(context, 'listCases', { paths: [skill.file], results: id }),
    read(context, 'renderedReport', { skill: skill.file, id, format: 'text' }),
  ]);
  for (const item of cases) {
    const standing = listed?.standings?.find((each) => each.id === item.id);
    if (standing) mark(run, item, standing);
  }
  write(run, report);
  return id;
}

/** One evaluation for each skill, in turn. A cancellation or a no ends them all. */
export async function runTests(
  context: ExtensionContext,
  controller: TestController,
  request: TestRunRequest,
  token: CancellationToken,
): Promise<void> {
  const run = controller.createTestRun(request);
  const chosen = chosenBySkill(controller, request);
  for (const item of [...chosen.values()].flat()) run.enqueued(item);
  for (const [item, cases] of chosen) {
    const subject = { context, skill: skillAt(item.id) };
    try {
      if (item.error) throw new Error(String(item.error));
      const id = await runSkill(subject, cases, cases.length === item.children.size, run, token);
      if (chosen.size === 1) await showReport(subject, id);
    } catch (error) {
      if (error instanceof CancellationError) break;
      const message = new TestMessage(messageOf(error));
      for (const each of cases.length > 0 ? cases : [item]) run.errored(each, message);
      if (error instanceof RemediableError) void showWithRemedy('showErrorMessage', error);
    }
  }
  run.end();
}
