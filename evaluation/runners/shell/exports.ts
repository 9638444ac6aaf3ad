import type { RunRequest } from '../runner';

export function shellQuoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Git's bash needs `/c/…` on its PATH, where the colon of `C:` would end the entry. */
const forBash = (path: string): string =>
  process.platform === 'win32' ? path.replace(/^([a-z]):/i, '/$1').replaceAll('\\', '/') : path;

/** Shell text, on one line, that gives the commands after it a run's variables and puts its folders first on PATH. */
export function exportsOf({ env = {}, pathFolders = [] }: Pick<RunRequest, 'env' | 'pathFolders'>): string {
  const assignments = [
    ...Object.entries(env).map(([name, value]) => `${name}=${shellQuoted(value)}`),
    ...(pathFolders.length > 0 ? [`PATH=${shellQuoted(pathFolders.map(forBash).join(':'))}:"$PATH"`] : []),
  ];
  return assignments.length > 0 ? `export ${assignments.join(' ')}; ` : '';
}
