import { existsSync } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join, relative, resolve } from 'node:path';
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js';
import { isWithin } from '../../../workspace/cases/places';
import { findProgram } from '../../../workspace/command-line';
import { type Cover, UNCOVERED } from '../mocks/mounts';
import { makeScratchFolder, removeScratchFolder } from '../run-folder';
import { exportsOf } from './exports';
import type { HostProxy } from './proxy';
import { onLinux, projectsAround, sandboxed } from './sandbox';
import { COMMAND_LOOP, Session } from './session';
import type { CommandResult, Shell, ShellRequest, ShellSetup } from './shell';
import type { Toolchains } from './toolchains';

/** These say where programs are and how text is written. No other variable enters the sandbox unless it is named. */
const HARMLESS_VARIABLE =
  /^(LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|PYENV_(ROOT|VERSION)|CONDA_PREFIX|NVM_DIR|(JAVA|RUSTUP|VOLTA)_HOME|GOROOT|NODE_PATH|PYTHONPATH|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE)$/;
const OUR_KEY = /^SKILLGAUGE_\w*API_KEY$/;
const LOOPBACK = /^(localhost|127\.|\[::1\])/;
/** The library starts its relay to the proxy in the background, and a quick command would come too early. */
const AWAIT_RELAY = 'for _ in {1..200}; do (: </dev/tcp/127.0.0.1/3128) 2>/dev/null && break; sleep 0.01; done';

/** On Windows it is Git's. The `bash` on PATH there starts WSL, which has other programs and other paths. */
export function findBash(): string | undefined {
  if (process.platform !== 'win32') return findProgram('bash') ?? findProgram('/bin/bash');
  const git = findProgram('git');
  return git && ['../bin/bash.exe', '../../bin/bash.exe'].map((path) => resolve(dirname(git), path)).find(existsSync);
}

function withheldVariables(passed: string[]): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean =>
    HARMLESS_VARIABLE.test(name) || (passed.includes(name) && !OUR_KEY.test(name));
  return Object.fromEntries(Object.keys(process.env).flatMap((name) => (isKept(name) ? [] : [[name, undefined]])));
}

/** A home folder that holds only links to the toolchains in the real one, since they look for themselves there. */
async function makeHome(home: string, readable: string[]): Promise<void> {
  await mkdir(home);
  const inHome = readable.filter((path) => isWithin(homedir(), path));
  for (const path of inHome.filter((each) => !inHome.some((other) => other !== each && isWithin(other, each)))) {
    const link = join(home, relative(homedir(), path));
    await mkdir(dirname(link), { recursive: true });
    await symlink(path, link);
  }
}

/** The machine's own bash. It starts with the first command, so a run that uses no tool costs nothing. */
export class RealShell implements Shell {
  readonly folder: string;
  readonly description: string;
  private readonly hosts: string[];
  /** First on PATH for the shell's own work, since `rm` or `cat` may be covered. */
  private readonly uncovered: string[];
  private session?: Session;
  private scratch?: string;
  private proxy?: HostProxy;
  private starting?: Promise<Session>;

  constructor(
    private readonly setup: ShellSetup,
    private readonly toolchains: Toolchains,
    private readonly request: ShellRequest,
    private readonly cover?: Cover,
  ) {
    this.folder = request.folder;
    this.uncovered = (onLinux ? (request.pathFolders ?? []) : []).map((folder) => join(folder, UNCOVERED));
    this.hosts = [...new Set([...setup.hosts, ...(request.network ?? [])])];
    const network =
      this.hosts.length > 0 ? `The network reaches only ${this.hosts.join(', ')}.` : 'There is no network.';
    this.description = `The machine's programs exist.${setup.kind === 'sandboxed' ? ` ${network}` : ''}`;
  }

  /** The case's variables and mocks reach the agent's commands alone, and not what starts the sandbox or reads a file. */
  exec(command: string, signal: AbortSignal): Promise<CommandResult> {
    const withoutUncovered = this.uncovered.map(() => `PATH=\${PATH#*:}; `).join('');
    return this.send(withoutUncovered + exportsOf(this.request) + command, signal);
  }

  private async send(command: string, signal: AbortSignal): Promise<CommandResult> {
    // An agent can end its own shell, as with `pkill bash`.
    if (!this.session?.isOpen) {
      this.starting = this.start();
      this.session = await this.starting;
    }
    return this.session.exec(command, signal);
  }

  /** Files are read and written by the shell itself, so that no path or link reaches further than a command does. */
  read(path: string, signal: AbortSignal): Promise<string> {
    return this.outputOf(quote(['cat', '--', path]), signal);
  }

  async write(path: string, content: string, signal: AbortSignal): Promise<void> {
    const [folder, file] = [quote([dirname(path)]), quote([path])];
    await this.outputOf(`mkdir -p -- ${folder} && printf %s ${quote([content])} > ${file}`, signal);
  }

  async close(): Promise<void> {
    await (await this.starting?.catch(() => undefined))?.close();
    await this.release();
  }

  private async outputOf(command: string, signal: AbortSignal): Promise<string> {
    const { output, exitCode } = await this.send(command, signal);
    if (exitCode !== 0) throw new Error(output.trim());
    return output;
  }

  private async release(): Promise<void> {
    this.proxy?.close();
    if (this.scratch) await removeScratchFolder(this.scratch);
  }

  private async start(): Promise<Session> {
    await this.release();
    const scratch = await makeScratchFolder();
    this.scratch = scratch;
    const { path, virtualEnvironment, nodeModules } = this.toolchains;
    const bash = findBash() ?? 'bash';
    const env = {
      PATH: [...this.uncovered, ...path].join(delimiter),
      TMPDIR: scratch,
      VIRTUAL_ENV: virtualEnvironment,
      NODE_PATH: [nodeModules, process.env.NODE_PATH].filter(Boolean).join(delimiter),
      PYTHONDONTWRITEBYTECODE: '1',
    };
    if (this.setup.kind !== 'sandboxed')
      return new Session({
        argv: [...(this.cover?.(this.request.fullPaths) ?? []), bash, '-c', COMMAND_LOOP],
        cwd: this.folder,
        env,
      });
    const home = join(scratch, 'home');
    await makeHome(home, this.toolchains.readable);
    return new Session({
      argv: await this.confined(bash, scratch),
      cwd: this.folder,
      env: { ...withheldVariables(this.setup.variables), HOME: home, NODE_USE_ENV_PROXY: '1', ...env },
    });
  }

  private async confined(bash: string, scratch: string): Promise<string[]> {
    const { readable, nodeModules } = this.toolchains;
    const { forbidden, pathFolders = [], writableFolders = [] } = this.request;
    if (this.hosts.length > 0) {
      const { startProxy } = await import('./proxy');
      this.proxy = await startProxy(this.hosts, onLinux ? join(scratch, '.proxy') : undefined);
    }
    const direct = this.hosts.some((host) => LOOPBACK.test(host)) ? '' : 'localhost,127.0.0.1,::1';
    const script = [
      quote(['export', `TMPDIR=${scratch}`, `NO_PROXY=${direct}`, `no_proxy=${direct}`]),
      // `import` ignores NODE_PATH. The folder above the run's exists only inside the sandbox.
      onLinux && nodeModules && `${quote(['ln', '-s', nodeModules, '../node_modules'])} 2>/dev/null`,
      this.proxy?.socket && AWAIT_RELAY,
      COMMAND_LOOP,
    ];
    return sandboxed(bash, script.filter(Boolean).join('\n'), {
      writable: [this.folder, scratch, ...writableFolders],
      readable: [...readable, ...pathFolders],
      hidden: [...forbidden, ...projectsAround(this.setup.folder)],
      proxy: this.proxy,
      fullPaths: this.request.fullPaths,
    });
  }
}
