import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, extname, isAbsolute, resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import { t } from './locale';
import { UserError } from './user-error';

export const SCRIPT = /\.([cm]?[jt]s|py|rb|pl|php|lua|(ba|z)?sh|ps1|cmd|bat|jar)$/i;

const QUOTED = /"[^"]*"|'[^']*'/g;
const SHELL_OPERATOR = /(?<=^|\s)(\|\|?|&&?|;|\d?>>?(&\d)?|<)(?=\s|$)/;

/** A program and its arguments. Quotes group words; a backslash is an ordinary character, as in Windows paths. */
export function splitCommand(line: string): string[] {
  const unquoted = line.replace(QUOTED, 'x');
  if (/["']/.test(unquoted)) {
    throw new UserError(t(`A quote is not closed in this command: ${line}`, `此命令中有引号未闭合：${line}`));
  }
  const operator = SHELL_OPERATOR.exec(unquoted)?.[0];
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

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where a program is: on PATH, or from `folder` when its name has a slash. On Windows, `.cmd` shims count. */
export function findProgram(name: string, folder: string = process.cwd()): string | undefined {
  const folders = /[\\/]/.test(name) ? [folder] : (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const windowsEndings = [...(extname(name) ? [''] : []), ...(process.env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';')];
  const endings = process.platform === 'win32' ? windowsEndings : [''];
  return folders.flatMap((each) => endings.map((ending) => resolve(each, name + ending))).find(isProgram);
}
