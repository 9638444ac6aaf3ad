import { isDeepStrictEqual } from 'node:util';
import { type Context, createContext, Script } from 'node:vm';
import type { ArgumentPattern } from '../../workspace/cases/case';
import { fieldPattern, isObject } from '../../workspace/cases/written';
import { t } from '../../workspace/locale';

const TIMEOUT_MS = 2000;

let context: Context | undefined;
const search = new Script('new RegExp(source, flags).exec(text)?.[0]');

/** The first match of an author's pattern. It runs under a time limit, since a pattern can backtrack without end. */
export function firstMatch(source: string, flags: string, text: string): string | undefined {
  context = Object.assign(context ?? createContext(), { source, flags, text });
  try {
    return search.runInContext(context, { timeout: TIMEOUT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw new SlowPattern(source);
    throw error;
  }
}

/** A pattern that backtracks without end on some text. */
export class SlowPattern extends Error {
  constructor(source: string) {
    super(
      t(
        `The pattern /${source}/ backtracks for too long on this run. Simplify it.`,
        `正则表达式 /${source}/ 在本次运行上回溯过久，请简化它。`,
      ),
    );
  }
}

export function matches(source: string, text: string, flags = ''): boolean {
  return firstMatch(source, flags, text) !== undefined;
}

function holds(actual: unknown, wanted: unknown): boolean {
  const pattern = fieldPattern(wanted);
  if (pattern !== undefined) {
    return actual !== undefined && matches(pattern, typeof actual === 'string' ? actual : JSON.stringify(actual));
  }
  if (!isObject(wanted)) return isDeepStrictEqual(actual, wanted);
  return isObject(actual) && Object.entries(wanted).every(([key, field]) => holds(actual[key], field));
}

/** Whether a tool's arguments, as JSON, fit what a check or a mock asks of them. */
export function argumentsMatch(pattern: ArgumentPattern | undefined, json: string): boolean {
  if (pattern === undefined) return true;
  return typeof pattern === 'string' ? matches(pattern, json) : holds(parseArguments(json), pattern);
}

/** A model may send arguments that are not JSON. */
export function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
