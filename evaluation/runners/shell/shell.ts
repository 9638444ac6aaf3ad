import type { RunRequest } from '../runner';

export interface CommandResult {
  /** Standard output and standard error together. */
  output: string;
  exitCode: number;
}

/** All that the built-in agent can do in one run. It takes one call at a time. */
export interface Shell {
  /** The run's folder, as the agent sees it. */
  folder: string;
  /** What the model is told of the programs and the network. */
  description: string;
  exec(command: string, signal: AbortSignal): Promise<CommandResult>;
  read(path: string, signal: AbortSignal): Promise<string>;
  write(path: string, content: string, signal: AbortSignal): Promise<void>;
  /** Ends whatever the commands left running. */
  close(): Promise<void>;
}

export type ShellRequest = Pick<
  RunRequest,
  'folder' | 'forbidden' | 'network' | 'env' | 'pathFolders' | 'fullPaths' | 'writableFolders' | 'mocks'
>;

export type ShellKind = 'sandboxed' | 'own-rights' | 'interpreted';

/** Which shell the runs get, and what the user has granted to all of them. */
export interface ShellSetup {
  kind: ShellKind;
  /** The author's folder, from which the project and its virtual environment are found. */
  folder: string;
  hosts: string[];
  /** The names of the variables that are passed on. */
  variables: string[];
}
