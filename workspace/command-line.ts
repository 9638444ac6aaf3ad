import { accessSync } from 'node:fs';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import which from 'which';
import { t } from './locale';
import { UserError } from './user-error';

export const SCRIPT = /\.([cm]?[jt]s|py|rb|pl|php|lua|(ba|z)?sh|ps1|cmd|bat|jar)$/i;

const QUOTED = /"[^"]*"|'[^']*'/g;
const SHELL_OPERATOR = /(?<=^|\s)(\|\|?|&&?|;|\d?>>?(&\d)?|<)(?=\s|$)/;

/** The first `|`, `&&` or the like that stands outside quotes. */
export function shellOperatorIn(line: string): string | undefined {
  return SHELL_OPERATOR.exec(line.replace(QUOTED, 'x'))?.[0];
}

/** A program and its arguments. Quotes group words; a backslash is an ordinary character, as in Windows paths. */
export function splitCommand(line: string): string[] {
  if (/["']/.test(line.replace(QUOTED, 'x'))) {
    throw new UserError(t(`A quote is not closed in this command: ${line}`, `此命令中有引号未闭合：${line}`));
  }
  const operator = shellOperatorIn(line);
  if (operator) {
    throw new UserError(
      t(
        `No shell reads this command, so "${operator}" would be a plain argument: ${line}. Put it in a script, or write sh -c '…'.`,
        `此命令不经过 shell，“${operator}”会被当作普通参数：${line}。请把它放进脚本，或写成 sh -c '…'。`,
      ),
    );
  }
  const argv = parseArgsStringToArgv(line);
  if (!argv[0]) throw new UserError(t('The command is empty.', '命令为空。'));
  return argv;
}

/** A program from the Microsoft Store is an alias that can be started but not followed, so `which` misses it. */
function storeAlias(path: string): string | undefined {
  if (!/\\WindowsApps\\/i.test(path)) return undefined;
  const alias = path.replace(/(\.exe)?$/i, '.exe');
  try {
    accessSync(alias);
    return alias;
  } catch {
    return undefined;
  }
}

/** Where a program is: on PATH, or from `folder` when its name has a slash. On Windows, `.cmd` shims count. */
export function findProgram(name: string, folder: string = process.cwd()): string | undefined {
  const folders = /[\\/]/.test(name) ? [folder] : (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  // Given a bare name on Windows, `which` would first try the current folder, which may be a stranger's repository.
  for (const path of folders.map((each) => resolve(each, name))) {
    const program = which.sync(path, { nothrow: true }) ?? storeAlias(path);
    if (program) return program;
  }
  return undefined;
}
