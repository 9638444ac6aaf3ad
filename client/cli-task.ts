import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import {
  CancellationError,
  type CancellationToken,
  type ExtensionContext,
  env,
  ProgressLocation,
  window,
} from 'vscode';
import type { Progress } from '../workspace/conversation';
import { networkEnvironment } from './app/network-environment';
import { send, serve } from './cli-conversation';
import { plainText } from './escaping';
import { rootOf } from './folders';
import { t } from './locale';
import { keyEnvironment } from './runners/api-key';
import { requireTrust } from './trust';

/** How long a cancelled task has to end its agents and save its work. */
const GRACE_MS = 15_000;

export interface CliCall {
  args: string[];
  cwd: string;
  /** Shown in a progress notification that can cancel the task. Leave it out for a quick call. */
  title?: string;
  /** The call starts no program and asks no model, so it is allowed in an untrusted workspace, and gets no key. */
  runsNothing?: boolean;
  /** Nobody asked for it, so the editor has the first claim on the processor. */
  inBackground?: boolean;
  input?: string;
  token?: CancellationToken;
  onProgress?(progress: Progress): void;
}

export interface CliResult {
  stdout: string;
  /** Whatever it is, there is a result: 1 fails the gate, and 2 is an evaluation that has no verdict. */
  exitCode: number;
}

const ending = new Set<ChildProcess>();

/** True while a task that was cancelled, and has gone from view, is still ending its agents. */
export function isTaskEnding(): boolean {
  return ending.size > 0;
}

/** One choice of runner serves every skill of a workspace, so the paths in its command start from the top. */
function startingFolder({ args, cwd }: CliCall): string {
  return (args.includes('--command') && rootOf(cwd)) || cwd;
}

function lowerPriority({ pid }: ChildProcess): void {
  try {
    // At the lowest of all, it would stall for as long as a build ran.
    if (pid !== undefined) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The child has ended, or the system forbids it.
  }
}

async function run(context: ExtensionContext, call: CliCall, tokens: CancellationToken[]): Promise<CliResult> {
  const after = (flag: string): string | undefined => call.args.find((_, index) => call.args[index - 1] === flag);
  const key = call.runsNothing
    ? {}
    : await keyEnvironment(context, { baseUrl: after('--base-url'), judgeBaseUrl: after('--judge-base-url') });
  const isCancelled = (): boolean => tokens.some((token) => token.isCancellationRequested);
  if (isCancelled()) throw new CancellationError();
  // `fork` uses the editor's own Node, so none need be installed.
  const child = fork(context.asAbsolutePath('dist/cli.js'), call.args, {
    cwd: startingFolder(call),
    env: {
      ...process.env,
      ...networkEnvironment(),
      ...key,
      ELECTRON_RUN_AS_NODE: '1',
      SKILLGAUGE_EDITOR: '1',
      SKILLGAUGE_LANG: env.language,
    },
    execArgv: [],
    silent: true,
  });
  if (call.inBackground) lowerPriority(child);
  const conversation = serve(child, call.onProgress);
  child.stdin?.on('error', () => {}).end(call.input);
  const cancel = (): void => {
    ending.add(child);
    send(child, { type: 'cancel' });
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  };
  const listeners = tokens.map((token) => token.onCancellationRequested(cancel));
  const output = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ''));
  const [code, signal] = await once(child, 'exit').finally(() => {
    ending.delete(child);
    for (const listener of listeners) listener.dispose();
  });
  const [stdout = '', stderr = ''] = await Promise.all(output);
  if (isCancelled()) throw new CancellationError();
  if (code === 0 || (code !== null && stdout !== '')) return { stdout, exitCode: code };
  if (conversation.declined) throw new CancellationError();
  const cause = stderr.trim().replace(/^skillgauge: /m, '');
  throw new Error(cause || t(`Skillgauge stopped (${signal ?? code}).`, `Skillgauge 已停止（${signal ?? code}）。`));
}

/**
 * Runs the command line as a child process, which asks its questions in the editor. It rejects with the command's own
 * message, or with a `CancellationError`; `registerCommand` handles both.
 */
export async function runCli(context: ExtensionContext, call: CliCall): Promise<CliResult> {
  if (!call.runsNothing) requireTrust();
  const tokens = call.token ? [call.token] : [];
  if (!call.title) return run(context, call, tokens);
  const options = { location: ProgressLocation.Notification, title: plainText(call.title), cancellable: true };
  return window.withProgress(options, (bar, token) => {
    let shown = 0;
    const onProgress = (progress: Progress): void => {
      const { message, done = 0, total } = progress;
      const percent = total ? (100 * done) / total : shown;
      bar.report({
        message: plainText(total ? `${done}/${total} · ${message}` : message),
        increment: total ? percent - shown : undefined,
      });
      shown = percent;
      call.onProgress?.(progress);
    };
    return run(context, { ...call, onProgress }, [...tokens, token]);
  });
}

/** Adds `--format json`, and parses what the command prints. */
export async function runCliJson<Result>(context: ExtensionContext, call: CliCall): Promise<Result> {
  const { stdout } = await runCli(context, { ...call, args: [...call.args, '--format', 'json'] });
  // A command prints nothing when its question is answered with no.
  if (stdout.trim() === '') throw new CancellationError();
  return JSON.parse(stdout);
}
