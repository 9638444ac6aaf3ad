import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as delay } from 'node:timers/promises';
import { execa, type Options, type ResultPromise } from 'execa';
import { findProgram } from './command-line';
import { t } from './locale';

export interface ProcessRequest {
  /** The program and its arguments. No shell reads them. */
  argv: string[];
  /** On Windows, passes the arguments with no further quoting, as `cmd.exe` needs. */
  verbatim?: boolean;
  cwd: string;
  /** Added to `inheritedEnvironment()`; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  input?: string | Readable;
  timeoutMs: number;
  /** What is kept of each of standard output and standard error. More than that on standard output ends the program. */
  maxOutputBytes?: number;
  signal?: AbortSignal;
  /** Sees each line of standard output as it comes, and may have the program stopped. */
  onLine?(line: string): 'stop' | undefined;
}

export type ProcessEnd =
  /** `code` is the exit code, or the name of the signal that ended it. */
  | { kind: 'exited'; code: number | string }
  | { kind: 'not-started'; message: string }
  | { kind: 'timed-out' | 'too-much-output' | 'stopped' };

export interface ProcessResult {
  end: ProcessEnd;
  stdout: string;
  stderr: string;
}

const DEFAULT_OUTPUT_BYTES = 1024 * 1024;
/** A program may log much and still be at work, so only this much on standard error counts as endless. */
const ENDLESS_LOG_BYTES = 64 * 1024 * 1024;
/** How long a dying tree, or a pipe that a daemon holds open, is waited for. */
const GRACE_MS = 3000;
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const onWindows = process.platform === 'win32';

/** Prints, negated, the other process groups that descend from group `root`. Agents give each command one. */
const DESCENDANT_GROUPS = `{ parent[$1] = $2; group[$1] = $3 }
END { for (p in parent) if (group[p] != root) {
  depth = 0
  for (up = p; up > 1 && depth++ < 999; up = parent[up]) if (group[up] == root) { print -group[p]; break } } }`;

/**
 * Becomes the program, and leaves beside it a guard that kills the whole tree when descriptor 3 closes. The system
 * closes it when this process dies, so nothing lives on even after a SIGKILL, when no handler of ours can run.
 */
const GUARDED = `( (
  read -r _ <&3
  PATH=/usr/bin:/bin:$PATH
  kill -s KILL -- $(ps -A -o pid= -o ppid= -o pgid= | awk -v root=$$ '${DESCENDANT_GROUPS}')
  kill -s KILL 0
) </dev/null >/dev/null 2>&1 & )
exec "$@" 3<&-`;

/** Our keys, the editor's channel, and whatever names the caller's folder or command line, and so the cases. */
const PRIVATE_VARIABLE =
  /^(SKILLGAUGE_(\w*API_KEY|EDITOR)|ELECTRON_RUN_AS_NODE|OLDPWD|INIT_CWD|_|npm_(lifecycle_|package_|config_local_prefix).*)$/;

/** Keeps `skillgauge hook` quiet in an agent that we start, so that no arm sees the profile or the lessons. */
const IN_RUN = { SKILLGAUGE_IN_RUN: '1' };

function inheritedEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !PRIVATE_VARIABLE.test(name)));
}

function start(program: string, args: string[], { cwd, env, input = '', verbatim }: ProcessRequest): ResultPromise {
  const options = { cwd, env: { ...inheritedEnvironment(), PWD: cwd, ...IN_RUN, ...env }, extendEnv: false, input };
  const streamed = { ...options, buffer: false, reject: false };
  if (onWindows) return execa(program, args, { ...streamed, windowsVerbatimArguments: verbatim });
  const guarded: Options = { ...streamed, stdio: ['pipe', 'pipe', 'pipe', 'pipe'], detached: true };
  return execa('/bin/sh', ['-c', GUARDED, 'sh', program, ...args], guarded);
}

function killGroup(pid: number): void {
  try {
    if (!onWindows) process.kill(-pid, 'SIGKILL');
  } catch {
    // The process group has already ended.
  }
}

function killTree(child: ResultPromise, pid: number): void {
  if (onWindows) void execa('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false });
  else (child.stdio as unknown as Readable[])[3]?.destroy();
}

/** Hands over the first `kept` bytes of a stream as text, and tells when more than `most` have come. */
function gather(
  stream: Readable | null,
  { kept, most }: Record<'kept' | 'most', number>,
  onText: (text: string) => void,
  onFull: () => void,
): void {
  const decoder = new StringDecoder('utf8');
  let seen = 0;
  stream?.on('data', (chunk: Buffer) => {
    if (seen < kept) onText(decoder.write(chunk.subarray(0, kept - seen)));
    seen += chunk.length;
    if (seen > most) onFull();
  });
}

/** Runs a program to its end, and leaves none of its descendants behind. Rejects only when `signal` aborts. */
export async function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const { argv, cwd, signal, onLine, maxOutputBytes = DEFAULT_OUTPUT_BYTES } = request;
  signal?.throwIfAborted();
  const [name = '', ...args] = argv;
  const program = findProgram(name, cwd);
  const output = { stdout: '', stderr: '' };
  if (!program) {
    const message = t(`"${name}" was not found, or is not executable.`, `找不到“${name}”，或它不可执行。`);
    return { end: { kind: 'not-started', message }, ...output };
  }
  const child = start(program, args, request);
  const { pid } = child;
  if (pid === undefined) return { end: { kind: 'not-started', message: (await child).shortMessage ?? '' }, ...output };

  let cutShort: ProcessEnd | undefined;
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (kind: 'timed-out' | 'too-much-output' | 'stopped'): void => {
    if (cutShort) return;
    cutShort = { kind };
    killTree(child, pid);
    lastResort = setTimeout(killGroup, GRACE_MS, pid).unref();
  };
  const cancel = (): void => stop('stopped');
  const timer = setTimeout(stop, Math.min(request.timeoutMs, LONGEST_TIMER_MS), 'timed-out');
  signal?.addEventListener('abort', cancel);

  let unfinishedLine = '';
  const takeStdout = (text: string): void => {
    output.stdout += text;
    if (!onLine) return;
    const lines = text.split('\n');
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() ?? '';
    for (const line of lines) if (!cutShort && onLine(line) === 'stop') cancel();
  };
  const takeStderr = (text: string): void => {
    output.stderr += text;
  };
  gather(child.stdout, { kept: maxOutputBytes, most: maxOutputBytes }, takeStdout, () => stop('too-much-output'));
  gather(child.stderr, { kept: maxOutputBytes, most: ENDLESS_LOG_BYTES }, takeStderr, () => stop('too-much-output'));

  const [code, killedBy] = await once(child, 'exit');
  clearTimeout(timer);
  // A guard that is at work must finish; its own last act is to kill the group.
  if (!cutShort) killGroup(pid);
  await Promise.race([child, delay(GRACE_MS, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  clearTimeout(lastResort);
  signal?.removeEventListener('abort', cancel);
  signal?.throwIfAborted();
  if (unfinishedLine && !cutShort) onLine?.(unfinishedLine);
  return { end: cutShort ?? { kind: 'exited', code: code ?? killedBy }, ...output };
}
