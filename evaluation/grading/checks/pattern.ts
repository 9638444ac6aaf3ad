import { setFlagsFromString } from 'node:v8';
import { type Context, createContext, Script } from 'node:vm';

const PATIENCE_MS = 2000;

let context: Context | undefined;
const search = new Script('new RegExp(source, flags).exec(text)?.[0]');

/**
 * The first match of an author's pattern, which cannot hang us. V8 moves one that backtracks without end to its linear
 * engine; one that the engine cannot take, such as one with a back-reference, is stopped.
 */
export function firstMatch(source: string, flags: string, text: string): { match: string | undefined } | 'too-slow' {
  if (!context) setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
  context = Object.assign(context ?? createContext(), { source, flags, text });
  try {
    return { match: search.runInContext(context, { timeout: PATIENCE_MS }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return 'too-slow';
    throw error;
  }
}
