import { posix } from 'node:path';
import { MAX_SKILL_BYTES } from '../limits';
import { memoize } from '../memoize';
import { scriptPaths } from '../model/shipped-scripts';
import type { SkillFiles } from '../snapshot';
import { cues } from './cues';
import { locate, shippedFiles } from './locate';

const interpreter = String.raw`\b(?:python3?|node|bash|sh|uv run) `;
const order = String.raw`(?:\b(?:[Rr]un|[Ee]xecute) |(?:运行|执行) ?)\x60`;
const script = String.raw`(?:\./)?([\w-]{2,60}\.(?:py|sh|[cm]?[jt]s))\b`;
const BARE_RUN = new RegExp(`(?:${interpreter}|${order})${script}`, 'g');
const ORDERED_RUN = new RegExp(`${order}(?:${interpreter})?${script}`);

const namesIn = memoize(MAX_SKILL_BYTES, (text) => new Set([...text.matchAll(BARE_RUN)].map(([, name = '']) => name)));

/**
 * The absent scripts that a text runs by their name alone. Such a name is the skill's only by its company: at least
 * half of the scripts that the text runs in this way are shipped, or a skill with scripts orders just this one in words.
 */
export function absentBareScripts(text: string, files: SkillFiles): string[] {
  if (!locate(files, 'scripts') && scriptPaths(files).length === 0) return [];
  const names = namesIn(text);
  const absent = [...names].filter((name) => !shippedFiles(files).some((path) => posix.basename(path) === name));
  if (absent.length <= names.size / 2) return absent;
  return names.size === 1 && ORDERED_RUN.test(text) ? absent.filter((name) => !cues.commonScript.test(name)) : [];
}
