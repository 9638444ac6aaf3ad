import { shellQuoted } from '../../../workspace/shell-quoting';
import type { RunRequest } from '../runner';

const PLAIN_PATH = /^[\w/.@+-]+$/;

/** Git's bash needs `/c/…` on its PATH, where the colon of `C:` would end the entry. */
const forBash = (path: string): string =>
  process.platform === 'win32' ? path.replace(/^([a-z]):/i, '/$1').replaceAll('\\', '/') : path;

/** Shell text, on one line, that gives the commands after it a run's variables and puts its folders first on PATH. */
export function exportsOf({
  env = {},
  pathFolders = [],
  fullPaths = {},
}: Pick<RunRequest, 'env' | 'pathFolders' | 'fullPaths'>): string {
  const assignments = [
    ...Object.entries(env).map(([name, value]) => `${name}=${shellQuoted(value)}`),
    ...(pathFolders.length > 0 ? [`PATH=${shellQuoted(pathFolders.map(forBash).join(':'))}:"$PATH"`] : []),
  ];
  // Bash and zsh look for a function first, even where its name is a path.
  const functions = Object.entries(fullPaths).flatMap(([path, shim]) =>
    PLAIN_PATH.test(path) ? `function ${path} { ${shellQuoted(shim)} "$@"; }; ` : [],
  );
  return assignments.length > 0 ? `export ${assignments.join(' ')}; ${functions.join('')}` : '';
}
