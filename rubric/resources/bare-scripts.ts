import { posix } from 'node:path';
import { MAX_SKILL_BYTES } from '../limits';
import { memoize } from '../memoize';
import { scriptPaths } from '../model/shipped-scripts';
import type { SkillFiles } from '../snapshot';

const BARE_RUN = /\b(?:python3?|node|bash|sh|uv run) ([\w-]{2,60}\.(?:py|sh|[cm]?[jt]s))\b/g;

const namesIn = memoize(MAX_SKILL_BYTES, (text) => new Set([...text.matchAll(BARE_RUN)].map(([, name = '']) => name)));

/**
 * The absent scripts that a text runs by their name alone. Such a name is the skill's only by its company: at least
 * half of the scripts that the text runs in this way are shipped.
 */
export function absentBareScripts(text: string, files: SkillFiles): string[] {
  const shipped = scriptPaths(files).map((path) => posix.basename(path));
  if (shipped.length === 0) return [];
  const names = namesIn(text);
  const absent = [...names].filter((name) => !shipped.includes(name));
  return absent.length <= names.size / 2 ? absent : [];
}
