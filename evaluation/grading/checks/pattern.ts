import { type Context, createContext, Script } from 'node:vm';

const TIMEOUT_MS = 2000;

let context: Context | undefined;
const search = new Script('new RegExp(source, flags).exec(text)?.[0]');

/** The first match of an author's pattern. It runs under a time limit, since a pattern can backtrack without end. */
export function firstMatch(source: string, flags: string, text: string): { match: string | undefined } | 'too-slow' {
  context = Object.assign(context ?? createContext(), { source, flags, text });
  try {
    return { match: search.runInContext(context, { timeout: TIMEOUT_MS }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return 'too-slow';
    throw error;
  }
}
