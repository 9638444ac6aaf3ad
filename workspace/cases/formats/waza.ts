import { basename, dirname, extname, join } from 'node:path';
import { t } from '../../locale';
import type { Suite } from '../suite';
import type { Draft } from './draft';
import { Field } from './field';
import { readGraders, testsOfSettings } from './waza-graders';
import { readCommandMocks, readMcpMocks } from './waza-mocks';

/** How waza itself runs and sums up a suite. Skillgauge has its own settings for that. */
const HARNESS_KEYS = [
  ...['metrics', 'baseline', 'trials_per_task', 'timeout_seconds', 'model', 'judge_model', 'executor'],
  ...['parallel', 'max_workers', 'workers', 'fail_fast', 'max_attempts', 'group_by', 'inject_skill_body'],
];

/** A hook before each task becomes its setup. One for the whole suite, or for another folder, has no equal. */
function readHooks(hooks: Field, draft: Draft): void {
  for (const hook of hooks.get('before_task').items()) {
    draft.scenario.setup.push(hook.get('command').text());
    for (const other of hook.unread()) if (other.key !== 'error_on_fail') draft.setAside(other);
  }
  draft.nameUnread(hooks);
}

function readInputs(task: Field, draft: Draft): void {
  const { suite, scenario } = draft;
  const folder = dirname(suite.path);
  const [inputs, contextFolder] = [task.get('inputs'), task.get('context_dir')];
  const moved = contextFolder.isGiven && suite.find(contextFolder, [folder, dirname(task.data.path)]);
  draft.bases = [moved || join(folder, 'fixtures'), folder];
  const promptFile = inputs.get('prompt_file');
  draft.prompt = promptFile.isGiven ? suite.textAt(promptFile) : inputs.get('prompt').text();
  if (/\{\{\s*\./.test(draft.prompt)) draft.setAside(inputs, '{{…}}');
  const context = inputs.get('context');
  const fixture = context.get('fixture');
  const source = fixture.isGiven && suite.find(fixture, [folder, ...draft.bases]);
  if (source) draft.copy(fixture, source, extname(source) ? basename(source) : '.');
  for (const file of inputs.get('files').items()) {
    draft.addFile(file.get('path'), { path: file.get('path').text(), content: file.get('content').optionalText() });
  }
  for (const { key, value } of inputs.get('environment').entries()) scenario.env[key] = String(value);
  scenario.turns = inputs.get('follow_up_prompts').texts();
  const responder = inputs.get('responder');
  if (responder.isGiven) {
    scenario.simulatedUser = {
      brief: responder.get('instructions').text(),
      maxTurns: responder.get('max_followups').number(),
    };
  }
  for (const parent of [inputs, context]) draft.nameUnread(parent);
}

function readExpected(expected: Field, draft: Draft): void {
  const shouldTrigger = expected.get('should_trigger').flag();
  if (shouldTrigger !== undefined && draft.prompt) draft.suite.triggers.push({ query: draft.prompt, shouldTrigger });
  const behavior = expected.get('behavior').entries();
  draft.grade(expected, 'expected', testsOfSettings([...expected.unread(), ...behavior], 'expected', draft));
}

function readTask(task: Field, file: Field, suite: Suite): void {
  if (task.get('enabled').value === false) return;
  const id = task.get('id');
  suite.draftCase(String(id.value ?? basename(task.data.path, extname(task.data.path))), id, (draft) => {
    readInputs(task, draft);
    readExpected(task.get('expected'), draft);
    for (const parent of [task, file]) readGraders(parent.get('graders'), draft);
    for (const checkpoint of task.get('checkpoints').items()) {
      const required = checkpoint.get('on_failure').value === 'stop';
      readGraders(checkpoint.get('graders'), draft, { afterTurn: checkpoint.get('after_turn').number(), required });
    }
    draft.scenario.timeoutSeconds = task.get('timeout_seconds').number();
    readCommandMocks(task.get('command_mocks').or(file.get('command_mocks')), draft);
    readMcpMocks(file.get('mcp_mocks'), draft);
    readHooks(file.get('hooks'), draft);
    draft.nameUnread(task);
    draft.nameUnread(file.get('config'), HARNESS_KEYS);
    draft.nameUnread(file, [...HARNESS_KEYS, 'inputs']);
  });
}

function readTasks(file: Field, suite: Suite): void {
  const table = file.get('tasks_from');
  if (table.isGiven)
    table.fault(t('Tasks from a table are not read. Use task files.', '不读取表格中的任务，请改用任务文件。'));
  const paths = file
    .get('tasks')
    .items()
    .flatMap((pattern) => suite.filesMatching(pattern, dirname(suite.path)));
  for (const path of new Set(paths)) {
    const task = path === suite.path ? undefined : suite.openCase(path, basename(path, extname(path)));
    if (task?.isGiven) readTask(task, file, suite);
  }
}

/** One of waza's three YAML files: the suite, a task, or the trigger tests. */
export function readWaza(file: Field, suite: Suite): void {
  const lists = [file.get('should_trigger_prompts'), file.get('should_not_trigger_prompts')];
  if (file.get('tasks', 'tasks_from').value !== null) readTasks(file, suite);
  else if (lists.every(({ value }) => value === null)) readTask(file, new Field(file.data, [], null), suite);
  for (const list of lists) {
    for (const entry of list.items()) {
      suite.triggers.push({ query: entry.get('prompt').text(), shouldTrigger: list === lists[0] });
    }
  }
}
