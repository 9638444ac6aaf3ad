import { posix } from 'node:path';
import type { BashOptions, Command, CommandName } from 'just-bash';
import { Bash, type CpOptions, defineCommand, getCommandNames, InMemoryFs, MountableFs, ReadWriteFs } from 'just-bash';
import { shellQuoted } from '../../../workspace/shell-quoting';
import type { Shell, ShellRequest } from './shell';

/** Where the run's folder appears. Nothing else of the machine does. */
const WORK = '/work';

const MEGABYTE = 1024 * 1024;
const MOST_BYTES_WRITTEN = 128 * MEGABYTE;
/** It needs a WebAssembly file that the bundle does not carry. */
const UNBUNDLED = 'sqlite3';

/** A real folder that refuses symbolic links, and that an agent in a loop cannot fill the disk through. */
class RationedFolder extends ReadWriteFs {
  private room = MOST_BYTES_WRITTEN;

  private spend(bytes: number): void {
    this.room -= bytes;
    if (this.room < 0) throw new Error(`ENOSPC: a run may write ${MOST_BYTES_WRITTEN / MEGABYTE} MB in all`);
  }

  override async writeFile(...args: Parameters<ReadWriteFs['writeFile']>): Promise<void> {
    this.spend(args[1].length);
    return super.writeFile(...args);
  }

  override async appendFile(...args: Parameters<ReadWriteFs['appendFile']>): Promise<void> {
    this.spend(args[1].length);
    return super.appendFile(...args);
  }

  override async cp(source: string, destination: string, options?: CpOptions): Promise<void> {
    const copied = this.getAllPaths().filter((path) => `${path}/`.startsWith(`${source}/`));
    for (const path of copied) this.spend((await this.lstat(path)).size);
    return super.cp(source, destination, options);
  }
}

/** A shell that is interpreted in this process: it starts no program and has no network. */
export function interpretedShell({ folder, env, mocks }: ShellRequest): Shell {
  const filesystem = new RationedFolder({ root: folder, allowSymlinks: false });
  const base = new InMemoryFs({ '/tmp/.keep': '', '/dev/null': '' });
  const options: BashOptions = {
    fs: new MountableFs({ base, mounts: [{ mountPoint: WORK, filesystem }] }),
    cwd: WORK,
    env: { HOME: WORK, ...env },
    commands: getCommandNames().filter((name) => name !== UNBUNDLED) as CommandName[],
    executionLimitProfile: 'hardened',
  };
  const customCommands: Command[] | undefined = mocks?.programs.map((name) =>
    defineCommand(name, async (args, { cwd, stdin }) => {
      const output = mocks.callProgram(name, args);
      if (!output.passThrough) return output;
      // A mock takes its command's place, so the real one is in a shell that has the other mocks alone.
      const others = customCommands?.filter((command) => command.name !== name);
      const line = [name, ...args].map(shellQuoted).join(' ');
      return new Bash({ ...options, customCommands: others }).exec(line, { cwd, stdin: String(stdin) });
    }),
  );
  const bash = new Bash({ ...options, customCommands });
  return {
    folder: WORK,
    description: 'Coreutils, grep, sed, awk and jq exist; Python, Node, git and the network do not.',
    async exec(command, signal) {
      const { stdout, stderr, exitCode } = await bash.exec(command, { signal, rawScript: true });
      return { output: stdout + stderr, exitCode };
    },
    read: (path) => bash.fs.readFile(posix.resolve(WORK, path)),
    write: (path, content) => bash.fs.writeFile(posix.resolve(WORK, path), content),
    close: async () => undefined,
  };
}
