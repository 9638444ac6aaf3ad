import * as z from 'zod';
import { t } from '../locale';
import { messageOf } from '../user-error';
import { type ArgumentPattern, type Case, type Check, isPatternCheck, type ToolPattern, weightingOf } from './case';
import type { DataText, Path } from './data-text';

/** An input as a case file names it, before anyone has looked for it on disk. */
export interface WrittenFile {
  path: string;
  content?: string;
  /** Where it lies, for a format in which `path` only says where it lands. */
  source?: string;
  /** The file that names it, where that is not its case's own. */
  data?: DataText;
  at: Path;
}

export type Graders = Pick<Case, 'checks' | 'assertions' | 'unsupported' | 'ignoredKeys' | 'blockingKeys'>;

export interface WrittenCase extends Omit<Case, 'files' | 'origin'> {
  files: WrittenFile[];
  /** The folders that its inputs' paths start from, where they are not the usual ones. */
  bases?: string[];
  at: Path;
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

export function reportPattern(source: string, flags: string, data: DataText, at: Path): void {
  try {
    RegExp(source, flags);
  } catch (error) {
    data.report(at, t(`${messageOf(error)}.`, `正则表达式无效：${messageOf(error)}。`));
  }
  if (source.includes('\b')) {
    data.report(at, t('In quotes, \\b is a backspace. Write \\\\b.', '引号中的 \\b 是退格符，请写成 \\\\b。'));
  }
}

/** The pattern of a field that is written as `{ "regex": "…" }`. */
export function fieldPattern(field: unknown): string | undefined {
  return isObject(field) && Object.keys(field).length === 1 && typeof field.regex === 'string'
    ? field.regex
    : undefined;
}

export function reportArgumentPatterns(args: ArgumentPattern | undefined, data: DataText, at: Path): void {
  const within = (field: unknown): string[] =>
    [fieldPattern(field) ?? (isObject(field) ? Object.values(field).flatMap(within) : [])].flat();
  for (const source of typeof args === 'string' ? [args] : within(args)) reportPattern(source, '', data, at);
}

function reportStep(step: string | ToolPattern, data: DataText, at: Path): void {
  reportPattern(typeof step === 'string' ? step : step.tool, '', data, at);
  if (typeof step !== 'string') reportArgumentPatterns(step.args, data, at);
}

/** A check as it will be run, with a problem reported where it cannot be. */
export function runnableCheck(written: Check, data: DataText, at: Path): Check {
  const { weight: _weight, required: _required, ...test } = written;
  const check = { ...test };
  if ('path' in check) {
    check.path = withForwardSlashes(check.path);
    if (leavesItsFolder(check.path)) {
      data.report(at, t(`${check.path} is outside the run's folder.`, `${check.path} 位于运行文件夹之外。`));
    }
  }
  if (isPatternCheck(check)) {
    // Python and Go put flags in the pattern.
    const [opening = '', inline = ''] = /^\(\?([ims]+)\)/.exec(check.value) ?? [];
    const flags = [...new Set(`${check.flags ?? ''}${inline}`)].join('');
    check.value = check.value.slice(opening.length);
    if (flags) check.flags = flags;
    else delete check.flags;
    reportPattern(check.value, flags, data, at);
  }
  for (const step of 'steps' in check ? check.steps : 'tool' in check ? [check] : []) reportStep(step, data, at);
  if ((check.type === 'ran' || check.type === 'called') && (check.min ?? 0) > (check.max ?? Infinity)) {
    data.report(at, t('min is above max, so no run could pass.', 'min 大于 max，任何运行都无法通过。'));
  }
  return { ...check, ...weightingOf(written) };
}
