import { stripVTControlCharacters } from 'node:util';
import { clip } from '../../workspace/excerpt';

export interface Symptom {
  exitCode?: number;
  /** The line of the output that says most. It may hold a secret. */
  error: string;
}

const LONGEST_OUTPUT = 8000;
const EXIT_CODE = /^(?:Error: )?(?:Exit code:?|Process exited with code|\[exit_code\]) (-?\d+)/im;
/** What hosts and runtimes put around a program's own words. */
const FRAMING =
  /^(?:(?:Error: )?Exit code:? -?\d+|(?:Process exited with code|\[exit_code\]) -?\d+|\[error\] tool reported failure|\[(?:std(?:out|err)|metadata)\].*|(?:Chunk ID|Wall time|Original token count|Total output lines|Process Group PGID):.*|Node\.js v[\d.]+|at .*[):]\d*|\[… .* …\]|[\^~]+|)$/i;
const EXCEPTION = /^[\w.]*(?:Error|Exception|Exit|Interrupt|Expired)\b(?: \[\w+\])?(?::|$)/;
const COMPLAINT =
  /\b(?:error|fatal|failed|cannot|can't|could not|unable|denied|invalid|missing|not found|no such|unknown|unrecognized)\b|错误|失败|无法|找不到|缺少/i;
const CRASH =
  /^Traceback \(most recent call last\):|: command not found$|^Exit Code: [1-9]|: can't open file '|: No module named /m;
const ERROR_LINE = /^(?:error|ERROR|fatal|E): /m;
/** The user or a rule said no, or a call beside it failed: the command never started. */
const NEVER_STARTED =
  /^(?:<tool_use_error>(?:Cancelled|Sibling|InputValidation)|The user (?:doesn't want|rejected)|Permission (?:to use|for this)|Claude requested permissions|This command requires approval|\[Request interrupted)/;

export const neverStarted = (output: string): boolean => NEVER_STARTED.test(output);

/** Whether a command failed although its call did not. Where the exit code is hidden, a line of error is enough. */
export function showsCrash(output: string, hidesExit: boolean): boolean {
  const text = clip(output, LONGEST_OUTPUT);
  return CRASH.test(text) || (hidesExit && ERROR_LINE.test(text));
}

/** Older releases of Codex wrap the output in JSON. */
function unwrapped(output: string): string {
  try {
    const { output: inner, metadata } = JSON.parse(output.startsWith('{"output":') ? output : '{}');
    return typeof inner === 'string' ? `Exit code ${metadata.exit_code}\n${inner}` : output;
  } catch {
    return output;
  }
}

export function symptomIn(output: string): Symptom {
  const text = stripVTControlCharacters(clip(unwrapped(output), LONGEST_OUTPUT)).replace(
    /<\/?tool_use_error>|^Output:/gm,
    '',
  );
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !FRAMING.test(line));
  const error =
    lines.findLast((line) => EXCEPTION.test(line)) ??
    lines.find((line) => /(?:^|: )(?:error|fatal)\b/i.test(line)) ??
    lines.find((line) => COMPLAINT.test(line) && !/^warn/i.test(line)) ??
    lines.at(-1) ??
    '';
  return { exitCode: Number(EXIT_CODE.exec(text)?.[1]) || undefined, error };
}

/** The same for errors that differ only in a path, a file's name or a number. */
export function kindOfError(error: string): string {
  return error
    .slice(0, 300)
    .replace(/\S*[\\/]\S*|[\w-]+\.[a-z]{2,5}\b/g, 'PATH')
    .replace(/\b[\da-f]{7,}\b|\d+/g, 'N');
}
