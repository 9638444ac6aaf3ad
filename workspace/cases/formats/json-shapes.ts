import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { hostPattern } from '../../host-pattern';
import { t } from '../../locale';
import { type TriggerQuery, weightingOf } from '../case';
import type { DataText, Path } from '../data-text';
import { readScenario, SCENARIO_KEYS } from '../scenario';
import { checkSchema, weightingSchema } from '../schema';
import type { Suite } from '../suite';
import { joinUnread, type UnreadKeys, unreadKeys } from '../unread-keys';
import { filledText, GAP_MARKS, type Graders, isObject, listOf, runnableCheck, type WrittenCase } from '../written';
import type { Field } from './field';

const LIST_KEYS = ['evals', 'cases', 'test_cases', 'tests', 'queries'];
const PROMPT_KEYS = ['prompt', 'question', 'query'];
const EXPECTED_KEYS = ['expected_output', 'ground_truth', 'expected'];
const GRADER_KEYS = ['checks', 'assertions', 'expectations', 'expected_behavior'];
const FOREIGN_GRADER_KEYS = [
  'expected_script',
  'expected_test',
  'forbidden_behavior',
  'graders',
  'rubric',
  'criteria',
  'success_criteria',
];
const MEANINGFUL_KEYS = ['files', 'network', 'prompt', 'expected_output', 'should_trigger', ...GRADER_KEYS];
const CHECK_TYPES: string[] = checkSchema.options.map((option) => option.shape.type.value);

const fileSchema = z.preprocess(
  (file) => (isObject(file) ? file : { path: file }),
  z.object({ path: filledText, content: z.string().optional() }),
);

const entrySchema = z.object({
  id: z.preprocess((id) => (typeof id === 'number' ? String(id) : id), z.string().trim().nullish()),
  files: listOf(fileSchema),
  network: listOf(hostPattern),
  split: z.enum(['dev', 'holdout']).nullish(),
  should_trigger: z.boolean().nullish(),
});

const READ_KEYS = [
  ...[PROMPT_KEYS, EXPECTED_KEYS, GRADER_KEYS, FOREIGN_GRADER_KEYS, Object.keys(entrySchema.shape)].flat(),
  ...SCENARIO_KEYS,
  'expected_skill',
  'acceptable_skills',
];

type Entry = Record<string, unknown>;

/** Where the list of cases is: in the Agent Skills object, in NVIDIA's `cases`, or bare (NVIDIA, darwin, trigger sets). */
export function listPath(value: unknown): Path | undefined {
  if (Array.isArray(value)) return [];
  const key = isObject(value) ? LIST_KEYS.find((candidate) => Array.isArray(value[candidate])) : undefined;
  return key === undefined ? undefined : [key];
}

function promptKeyOf(entry: unknown): string | undefined {
  return isObject(entry) ? PROMPT_KEYS.find((key) => key in entry) : undefined;
}

export function isLoneCase(value: unknown): boolean {
  return !listPath(value) && promptKeyOf(value) !== undefined;
}

function entriesOf(value: unknown): { entry: unknown; at: Path }[] | undefined {
  const path = listPath(value);
  if (!path) return isLoneCase(value) ? [{ entry: value, at: [] }] : undefined;
  const list = (isObject(value) ? value[path[0] ?? ''] : value) as unknown[];
  return list.map((entry, index) => ({ entry, at: [...path, index] }));
}

function isTriggerOnly(entry: unknown): boolean {
  return isObject(entry) && 'should_trigger' in entry && ![...EXPECTED_KEYS, ...GRADER_KEYS].some((key) => entry[key]);
}

export function isTriggerSet(value: unknown): boolean {
  const entries = entriesOf(value) ?? [];
  return entries.length > 0 && entries.every(({ entry }) => isTriggerOnly(entry));
}

/** Other tools add keys of their own, so only a near miss of one that decides the result is a fault. */
function reportMisspeltKeys(entry: Entry, data: DataText, at: Path): void {
  for (const key of Object.keys(entry).filter((candidate) => !MEANINGFUL_KEYS.includes(candidate))) {
    const isNear = (known: string): boolean => distance(key.trim().toLowerCase(), known) <= (known.length < 8 ? 1 : 2);
    const meant = MEANINGFUL_KEYS.find((known) => !(known in entry) && isNear(known));
    if (!meant) continue;
    data.report(
      [...at, key],
      t(`This key is not read. Did you mean "${meant}"?`, `此键不会被读取。是否想写 "${meant}"？`),
    );
  }
}

function addGrader(graders: Graders, item: unknown, key: string, data: DataText, at: Path): void {
  const sentence = isObject(item) ? (item.text ?? (key === 'checks' ? undefined : item.description)) : item;
  const type = isObject(item) && typeof item.type === 'string' ? item.type : undefined;
  const isOurs = type !== undefined && CHECK_TYPES.includes(type);
  if (isOurs && (key === 'checks' || checkSchema.safeParse(item).success)) {
    const check = data.read(checkSchema, item, at);
    if (check) graders.checks.push(runnableCheck(check, data, at));
  } else if (typeof sentence === 'string') {
    const text = sentence.trim();
    const weighting = weightingOf((isObject(item) && data.read(weightingSchema, item, at)) || {});
    if (text) graders.assertions.push(Object.keys(weighting).length > 0 ? { text, ...weighting } : text);
  } else if (key === 'checks') {
    const types = CHECK_TYPES.join(', ');
    const written = JSON.stringify(type ?? '');
    data.report(
      [...at, 'type'],
      t(`${written} is not a type of check. Use one of: ${types}.`, `${written} 不是检查类型。请使用：${types}。`),
    );
  } else graders.unsupported.push(`${key}: ${type ?? JSON.stringify(item)}`);
}

function gradersOf(entry: Entry, data: DataText, at: Path): Graders {
  const unsupported = FOREIGN_GRADER_KEYS.filter((key) => [entry[key] ?? []].flat().length > 0);
  const graders: Graders = { checks: [], assertions: [], unsupported };
  for (const key of GRADER_KEYS) {
    for (const [index, item] of [entry[key] ?? []].flat().entries()) {
      addGrader(graders, item, key, data, [...at, key, index]);
    }
  }
  return graders;
}

function reportGaps(value: unknown, data: DataText, at: Path): void {
  if (typeof value === 'string' && Object.values(GAP_MARKS).some((mark) => value.includes(mark))) {
    data.report(at, t('This is still a placeholder. Fill it in, or remove it.', '这仍是占位内容，请填写或删除。'));
  } else if (typeof value === 'object' && value !== null) {
    for (const [key, item] of Object.entries(value)) reportGaps(item, data, [...at, Array.isArray(value) ? +key : key]);
  }
}

function triggerOf(entry: Entry, query: string, skillName: string): TriggerQuery[] {
  if (typeof entry.should_trigger === 'boolean') return [{ query, shouldTrigger: entry.should_trigger }];
  if (!('expected_skill' in entry)) return [];
  return [{ query, shouldTrigger: [entry.expected_skill, entry.acceptable_skills].flat().includes(skillName) }];
}

function expectedOf(entry: Entry): string | undefined {
  const expected = EXPECTED_KEYS.map((key) => entry[key]).find((value) => value != null && value !== '');
  return typeof expected === 'string' ? expected : JSON.stringify(expected);
}

interface FileContext {
  data: DataText;
  suite: Suite;
  unread: UnreadKeys;
  usualPromptKey: string;
}

function readEntry(entry: unknown, id: string, at: Path, file: FileContext): WrittenCase | undefined {
  const { data, suite } = file;
  const fields = data.read(entrySchema, entry, at);
  if (!isObject(entry)) return undefined;
  reportMisspeltKeys(entry, data, at);
  reportGaps(entry, data, at);
  const promptKey = promptKeyOf(entry) ?? file.usualPromptKey;
  const prompt = data.read(filledText, entry[promptKey], [...at, promptKey]);
  const graders = gradersOf(entry, data, at);
  const scenario = readScenario(entry, data, at);
  if (!fields || prompt === undefined) return undefined;
  suite.triggers.push(...triggerOf(entry, prompt, suite.skillName));
  if (isTriggerOnly(entry)) return undefined;
  const expected = expectedOf(entry);
  return {
    id,
    prompt,
    ...(expected !== undefined && { expected }),
    files: fields.files.map((input, position) => ({ ...input, at: [...at, 'files', position] })),
    ...graders,
    ...scenario,
    ...joinUnread(unreadKeys(entry, READ_KEYS), file.unread, scenario),
    ...(fields.network.length > 0 && { network: fields.network }),
    ...(fields.split && { split: fields.split }),
    at,
  };
}

function idOf(entry: unknown): string {
  const { id, name } = isObject(entry) ? entry : {};
  return entrySchema.shape.id.safeParse(id).data || (typeof name === 'string' ? name.trim() : '');
}

/** Every JSON format. They differ in what holds the cases and in the names of keys, so one reader takes them all. */
export function readJsonShapes({ data }: Field, suite: Suite): void {
  const entries = entriesOf(data.value);
  if (!entries) {
    const shape = '{ "evals": [ { "prompt": "…", "checks": [ … ] } ] }';
    data.report([], t(`There is no list of cases here. Write ${shape}.`, `这里没有用例列表。请写成 ${shape}。`));
    return;
  }
  const unread = isLoneCase(data.value) ? {} : unreadKeys(data.value, LIST_KEYS);
  const usualPromptKey = entries.map(({ entry }) => promptKeyOf(entry)).find(Boolean) ?? 'prompt';
  for (const [index, { entry, at }] of entries.entries()) {
    const id = idOf(entry) || String(index + 1);
    const read = (): WrittenCase | undefined => readEntry(entry, id, at, { data, suite, unread, usualPromptKey });
    // A trigger test has no name to be set aside by, so its fault is the file's.
    if (isTriggerOnly(entry)) read();
    else suite.readCase(id, { data, at }, read);
  }
}
