import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { type ExtensionContext, env } from 'vscode';
import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
} from 'vscode-jsonrpc/node';
import { t } from '../locale';
import { networkEnvironment } from './network-environment';

/** One change redraws lenses and pages together, and the next mostly follows soon. */
const MOST_SPARES = 2;
const SPARE_MS = 30_000;

/** A process that answers one request at a time. */
export interface Child {
  process: ChildProcess;
  connection: MessageConnection;
  /** Rejects when it ends. */
  crashed: Promise<never>;
}

export function startChild(context: ExtensionContext, cwd: string | undefined, keys: Record<string, string>): Child {
  // `fork` uses the editor's own Node, so none need be installed.
  const child = fork(context.asAbsolutePath('dist/cli.js'), ['--editor-child'], {
    cwd: cwd ?? context.extensionPath,
    env: { ...process.env, ...networkEnvironment(), ...keys, ELECTRON_RUN_AS_NODE: '1', SKILLGAUGE_LANG: env.language },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let stderr = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
  });
  const crashed = new Promise<never>((_, reject) => {
    child.once('error', reject).once('close', (code, signal) => {
      const status = signal ?? code;
      reject(new Error(stderr.trim() || t(`Skillgauge stopped (${status}).`, `Skillgauge 已停止（${status}）。`)));
    });
  });
  const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  connection.listen();
  return { process: child, connection, crashed };
}

export function lowerPriority({ process: { pid } }: Child): void {
  try {
    // At the lowest of all, it would stall for as long as a build ran.
    if (pid !== undefined) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The child has ended, or the system forbids it.
  }
}

export function endChild({ process, connection }: Child): void {
  connection.dispose();
  if (process.connected) process.disconnect();
}

/** A priority that has been lowered cannot be raised again, so those children are kept apart. */
const SPARES = { normal: new Map<Child, NodeJS.Timeout>(), low: new Map<Child, NodeJS.Timeout>() };
type Priority = keyof typeof SPARES;

/** Keeps a child for the next read, since starting one takes many times as long as its answer. */
export function keepSpare(child: Child, priority: Priority): void {
  const spares = SPARES[priority];
  const end = (): void => {
    spares.delete(child);
    endChild(child);
  };
  if (spares.size < MOST_SPARES) spares.set(child, setTimeout(end, SPARE_MS));
  else end();
}

export function takeSpare(priority: Priority): Child | undefined {
  const spares = SPARES[priority];
  const child = [...spares.keys()].findLast(({ process }) => process.connected);
  if (child) {
    clearTimeout(spares.get(child));
    spares.delete(child);
  }
  return child;
}
