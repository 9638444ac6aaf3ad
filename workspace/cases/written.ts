import * as z from 'zod';
import { t } from '../locale';
import { messageOf } from '../user-error';
import { type Case, type Check, type TriggerQuery, weightingOf } from './case';
import type { DataText, Path } from './data-text';

/** An input as a case file names it, before anyone has looked for it on disk. */
export interface WrittenFile {
  path: string;
  content?: string;
  at: Path;
}

export type Graders = Pick<Case, 'checks' | 'assertions' | 'unsupported' | 'ignoredKeys' | 'blockingKeys'>;

export interface WrittenCase extends Omit<Case, 'files' | 'origin'> {
  files: WrittenFile[];
  at: Path;
}

/** What one file holds, whichever its format. */
export interface Written {
  cases: WrittenCase[];
  triggers: TriggerQuery[];
  /** In waza's `eval.yaml`: patterns for its task files, and the graders that they share. */
  suite?: { tasks: string[]; graders: Graders };
}

/** Opens each gap in a scaffold. A case that still has one does not run. */
export const GAP_MARKS = { en: '<FILL IN:', zh: '<请填写：' } as const;

export function gap(whatToWrite: string): string {
  return `${t(`${GAP_MARKS.en} `, GAP_MARKS.zh)}${whatToWrite}>`;
}

export const filledText = z.string().regex(/\S/);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list that may be left out, be `null`, or be written as its only item. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item)).default([]);
}

export function withForwardSlashes(path: string): string {
  return path.trim().replaceAll('\\', '/');
}

export function leavesItsFolder(path: string): boolean {
  return /^([/~]|[a-z]:)/i.test(path) || path.split('/').includes('..');
}

/** A check as it will be run, with a problem reported where it cannot be. */
export function runnableCheck(written: Check, data: DataText, at: Path): Check {
  const { weight: _weight, required: _required, ...test } = written;
  const check = { ...test, ...weightingOf(written) };
  if (check.type === 'file-exists') {
    const path = withForwardSlashes(check.path);
    if (leavesItsFolder(path)) {
      data.report(at, t(`${path} is outside the run's folder.`, `${path} 位于运行文件夹之外。`));
    }
    return { ...check, path };
  }
  if (check.type !== 'regex' && check.type !== 'not-regex') return check;
  // Python and Go put flags in the pattern.
  const [opening = '', inline = ''] = /^\(\?([ims]+)\)/.exec(check.value) ?? [];
  const flags = [...new Set(`${check.flags ?? ''}${inline}`)].join('');
  const value = check.value.slice(opening.length);
  try {
    RegExp(value, flags);
  } catch (error) {
    data.report(at, t(`${messageOf(error)}.`, `正则表达式无效：${messageOf(error)}。`));
  }
  if (value.includes('\b')) {
    data.report(at, t('In quotes, \\b is a backspace. Write \\\\b.', '引号中的 \\b 是退格符，请写成 \\\\b。'));
  }
  return { type: check.type, value, ...(flags && { flags }), ...weightingOf(check) };
}
