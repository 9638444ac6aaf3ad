import { cpSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from '../../workspace/command-line';
import { privateFolder } from '../../workspace/files/private-folder';
import { t } from '../../workspace/locale';
import { runningScript } from '../../workspace/running-script';
import { shellQuoted } from '../../workspace/shell-quoting';
import { withForwardSlashes } from '../../workspace/snapshot';
import { UserError } from '../../workspace/user-error';
import { personalFolder } from './folder';

const copyFolder = (): string => join(personalFolder(), 'hook-program');

function commandLine(script: string): string {
  return `node ${process.platform === 'win32' ? `"${withForwardSlashes(script)}"` : shellQuoted(script)}`;
}

/** How an agent's shell can start Skillgauge. */
export function callableProgram(): string {
  return findProgram('skillgauge') ? 'skillgauge' : commandLine(runningScript());
}

/**
 * Copies this program to a place that stays, and returns the command line that starts it there. An extension's folder
 * is deleted at its next update, and so is the one that npx uses.
 */
export function keepProgram(): string {
  if (!findProgram('node')) {
    throw new UserError(t('The hooks need Node.js 20 or later on PATH.', '钩子需要 PATH 中有 Node.js 20 或更高版本。'));
  }
  const [from, to] = [dirname(runningScript()), realpathSync(privateFolder(copyFolder()))];
  if (from !== to) {
    rmSync(join(to, 'cli'), { recursive: true, force: true });
    for (const name of ['cli', 'cli.js']) cpSync(join(from, name), join(to, name), { recursive: true });
  }
  return commandLine(join(to, 'cli.js'));
}

export function dropProgram(): void {
  rmSync(copyFolder(), { recursive: true, force: true });
}
