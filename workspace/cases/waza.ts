import * as z from 'zod';
import { t } from '../locale';
import type { Check } from './case';
import type { DataText, Path } from './data-text';
import { joinUnread, unreadKeys } from './unread-keys';
import { filledText, type Graders, isObject, listOf, runnableCheck, type Written } from './written';

const texts = listOf(filledText);
const settings = z.record(z.string(), z.unknown()).nullish();
const graders = listOf(z.object({ type: filledText, name: z.string().optional(), config: settings }));

const suiteSchema = z.object({
  tasks: texts,
  tasks_from: z.unknown().optional(),
  hooks: settings,
  config: settings,
  graders,
});

/** How waza itself runs and sums up a suite. Skillgauge has its own settings for that. */
const HARNESS_KEYS = [
  ...['metrics', 'baseline', 'trials_per_task', 'timeout_seconds', 'model', 'judge_model', 'executor'],
  ...['parallel', 'max_workers', 'workers', 'fail_fast', 'max_attempts', 'group_by'],
];

const taskSchema = z.object({
  id: filledText,
  enabled: z.boolean().default(true),
  inputs: z.looseObject({
    prompt: filledText,
    files: listOf(z.object({ path: filledText, content: z.string().optional() })),
    context: settings,
  }),
  expected: z.looseObject({ should_trigger: z.boolean().optional() }).nullish(),
  graders,
});

const prompts = listOf(z.object({ prompt: filledText }));
const triggersSchema = z.object({ should_trigger_prompts: prompts, should_not_trigger_prompts: prompts });

const each =
  (check: (value: string) => Check) =>
  (values: string[]): Check[] =>
    values.map(check);
const contains = each((value) => ({ type: 'contains', value, ignoreCase: true }));
const lacks = each((value) => ({ type: 'not-contains', value, ignoreCase: true }));
const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** The settings of waza's graders that one of our checks does exactly, as `grader.setting`. */
const TRANSLATIONS = new Map<string, (values: string[]) => Check[]>([
  ['expected.output_contains', contains],
  ['expected.output_not_contains', lacks],
  ['expected.output_contains_any', (values) => [{ type: 'regex', value: values.map(literal).join('|'), flags: 'i' }]],
  ['text.contains', contains],
  ['text.not_contains', lacks],
  ['text.contains_cs', each((value) => ({ type: 'contains', value }))],
  ['text.not_contains_cs', each((value) => ({ type: 'not-contains', value }))],
  ['text.regex_match', each((value) => ({ type: 'regex', value }))],
  ['text.regex_not_match', each((value) => ({ type: 'not-regex', value }))],
  ['file.must_exist', each((path) => ({ type: 'file-exists', path }))],
]);

interface Grader {
  type: string;
  name?: string;
  config?: Record<string, unknown> | null;
  /** Where `config` is written. */
  at: Path;
}

function translate(written: Grader[], data: DataText): Graders {
  const result: Graders = { checks: [], assertions: [], unsupported: [] };
  for (const { type, name, config, at } of written) {
    const label = (what: string): string => (name ? `${name} (${what})` : what);
    if (type === 'prompt' && typeof config?.prompt === 'string') result.assertions.push(config.prompt.trim());
    else if (!['expected', 'text', 'file'].includes(type)) result.unsupported.push(label(type));
    else {
      for (const [key, value] of Object.entries(config ?? {})) {
        const translation = TRANSLATIONS.get(`${type}.${key}`);
        if (!translation) result.unsupported.push(label(`${type}.${key}`));
        const values = translation && data.read(texts, value, [...at, key]);
        if (!values?.length) continue;
        result.checks.push(...(translation?.(values) ?? []).map((check) => runnableCheck(check, data, [...at, key])));
      }
    }
  }
  return result;
}

function located(list: z.infer<typeof graders>): Grader[] {
  return list.map((grader, index) => ({ ...grader, at: ['graders', index, 'config'] }));
}

function readSuite(data: DataText): Partial<Written> {
  const suite = data.read(suiteSchema, data.value, []);
  if (!suite) return {};
  if (suite.tasks_from) {
    data.report(
      ['tasks_from'],
      t('Tasks from a table are not read. Use task files.', '不读取表格中的任务，请改用任务文件。'),
    );
  }
  const shared = translate(located(suite.graders), data);
  const unread = joinUnread(
    unreadKeys(data.value, [...Object.keys(suiteSchema.shape), ...HARNESS_KEYS]),
    unreadKeys(suite.config, HARNESS_KEYS, 'config.'),
    unreadKeys(suite.hooks, [], 'hooks.'),
  );
  return { suite: { tasks: suite.tasks, graders: { ...shared, ...unread } } };
}

function readTask(data: DataText): Partial<Written> {
  const task = data.read(taskSchema, data.value, []);
  if (!task?.enabled) return {};
  const { should_trigger: shouldTrigger, ...expected } = task.expected ?? {};
  const { prompt, files, context } = task.inputs;
  const own = translate([{ type: 'expected', config: expected, at: ['expected'] }, ...located(task.graders)], data);
  const unread = joinUnread(
    unreadKeys(data.value, Object.keys(taskSchema.shape)),
    unreadKeys(task.inputs, ['prompt', 'files', 'context'], 'inputs.'),
    unreadKeys(context, [], 'inputs.context.'),
  );
  const inputs = files.map((file, index) => ({ ...file, at: ['inputs', 'files', index, 'path'] }));
  return {
    cases: [{ id: task.id, prompt, files: inputs, ...own, ...unread, at: ['id'] }],
    triggers: shouldTrigger === undefined ? [] : [{ query: prompt, shouldTrigger }],
  };
}

function readTriggers(data: DataText): Partial<Written> {
  const lists = data.read(triggersSchema, data.value, []);
  return {
    triggers: [
      ...(lists?.should_trigger_prompts ?? []).map(({ prompt }) => ({ query: prompt, shouldTrigger: true })),
      ...(lists?.should_not_trigger_prompts ?? []).map(({ prompt }) => ({ query: prompt, shouldTrigger: false })),
    ],
  };
}

/** One of waza's three YAML files: the suite, a task, or the trigger tests. */
export function readWaza(data: DataText): Written {
  const has = (...keys: string[]): boolean => keys.some((key) => isObject(data.value) && key in data.value);
  const readOther = has(...Object.keys(triggersSchema.shape)) ? readTriggers : readTask;
  return { cases: [], triggers: [], ...(has('tasks', 'tasks_from') ? readSuite : readOther)(data) };
}
