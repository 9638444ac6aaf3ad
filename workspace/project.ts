import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const SETTINGS_FILE = 'skillgauge.json';

/** A folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const here = resolve(folder);
  return dirname(here) === here ? [here] : [here, ...ancestors(dirname(here))];
}

export function isProjectRoot(folder: string): boolean {
  return [SETTINGS_FILE, '.git'].some((name) => existsSync(join(folder, name)));
}

/**
 * Where settings, `.skillgauge/` and `lessons/` live: the nearest folder with `skillgauge.json` or `.git`, else the
 * folder itself.
 */
export function projectRoot(folder: string): string {
  return ancestors(folder).find(isProjectRoot) ?? resolve(folder);
}
