import { posix } from 'node:path';
import type { SkillSnapshot } from '../snapshot';

export const MAX_NAME = 64;

export function folderNameOf({ path }: SkillSnapshot): string {
  return posix.basename(posix.dirname(path));
}

export function isValidName(name: string): boolean {
  return name.length <= MAX_NAME && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name);
}

/** A valid name as YAML. One such as `2048` or `no` needs quotes to stay text. */
export function nameAsYaml(name: string): string {
  return /^(?:\d.*|true|false|null|yes|no|on|off)$/.test(name) ? `"${name}"` : name;
}
