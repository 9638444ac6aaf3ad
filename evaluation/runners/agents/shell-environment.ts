import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findProgram } from '../../../workspace/command-line';
import { IDLE_VARIABLE } from '../mocks/mailbox';
import { pathWith } from '../mocks/shims';
import type { RunRequest } from '../runner';
import { exportsOf } from '../shell/exports';

/** What a case adds to the shell in which an agent program runs its commands. */
export interface ShellEnvironment {
  /** Every variable, PATH included, for an agent that can be told them. */
  variables: Record<string, string>;
  /** A script that sets them, for a shell to read before each command. It is alone in its folder. */
  script: string;
  /** For the agent program itself. */
  programEnv: NodeJS.ProcessEnv;
}

type Additions = Pick<RunRequest, 'env' | 'pathFolders' | 'fullPaths' | 'mocks'>;

/** With these a case could send the user's key elsewhere, or change the agent program. */
const STEERS_AGENT =
  /^(ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|OPENCODE|AWS|AZURE|NODE|BUN|XDG|SSL)_|^BASH_ENV$|PROXY|URL|ENDPOINT|HOME|PROFILE/i;

/**
 * The mocks come first on the program's own PATH too, so that a shell which skips the script still cannot reach a real
 * program. The case's variables do not, except on Windows, where PowerShell reads no such script.
 */
function programEnvOf({ env = {}, pathFolders }: Additions): NodeJS.ProcessEnv {
  if (process.platform !== 'win32')
    return { ...pathWith(pathFolders), [IDLE_VARIABLE]: '1', SHELL: findProgram('bash') };
  const harmless = Object.entries(env).filter(([name]) => !STEERS_AGENT.test(name));
  return { ...Object.fromEntries(harmless), ...pathWith(pathFolders) };
}

/** `undefined` where the case adds nothing. */
export async function shellEnvironment(request: Additions, scratch: string): Promise<ShellEnvironment | undefined> {
  const { pathFolders = [], fullPaths } = request;
  if (!request.env && pathFolders.length === 0) return undefined;
  // A nested bash must not read the script again, or it would undo `NAME=other bash script.sh`.
  const env = { BASH_ENV: '', ...request.env, [IDLE_VARIABLE]: '' };
  const script = join(scratch, 'shell', 'env.sh');
  await mkdir(join(scratch, 'shell'));
  const unalias = (request.mocks?.programs ?? []).map(
    (name) => `unalias ${name} 2>/dev/null; unset -f ${name} 2>/dev/null`,
  );
  await writeFile(script, `${[...unalias, exportsOf({ env, pathFolders, fullPaths })].join('\n')}\n`);
  return { variables: { ...env, ...pathWith(pathFolders) }, script, programEnv: programEnvOf(request) };
}
