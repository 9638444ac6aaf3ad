import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const SETTINGS_FILE = 'skillgauge.json';

/** A folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const here = resolve(folder);
  return dirname(here) === here ? [here] : [here, ...ancestors(dirname(here))];
}

/** The top of the git repository that holds a folder. It runs no git, so an untrusted workspace may ask. */
export function gitRoot(folder: string): string | undefined {
  return ancestors(folder).find((each) => existsSync(join(each, '.git')));
}

/** A folder and each one above it, as far as its git repository goes. */
export function ancestorsInRepository(folder: string): string[] {
  const [above, top] = [ancestors(folder), gitRoot(folder)];
  return top ? above.slice(0, above.indexOf(top) + 1) : above;
}

export function isProjectRoot(folder: string): boolean {
  return [SETTINGS_FILE, '.git'].some((name) => existsSync(join(folder, name)));
}

/**
 * Where settings, `.skillgauge/` and `lessons/` live: the nearest folder with `skillgauge.json` or `.git`, else the
 * folder itself.
 */
export function projectRoot(folder: string): string {
  return rootFinder()(folder);
}

/** `projectRoot` for many folders, which looks once at those that they share. Make a new one to see changes. */
export function rootFinder(): (folder: string) => string {
  const known = new Map<string, string | undefined>();
  const atOrAbove = (here: string): string | undefined => {
    if (known.has(here)) return known.get(here);
    const parent = dirname(here);
    const root = isProjectRoot(here) ? here : parent === here ? undefined : atOrAbove(parent);
    known.set(here, root);
    return root;
  };
  return (folder) => atOrAbove(resolve(folder)) ?? resolve(folder);
}
