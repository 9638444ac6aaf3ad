import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { SkillFiles, SkillSnapshot } from '../../rubric/snapshot';
import type { DiskSnapshot } from '../snapshot';

/** What the rules asked of the files around a skill. The same answers give the same findings. */
type Questions = Record<keyof SkillFiles, string[]>;

interface Entry<Value> {
  key: string;
  questions: Questions;
  value: Value;
}

/** The cache is outside the project, which linting must not change. Each skill has one entry, so edits do not pile up. */
function entryPath(skill: SkillSnapshot): string {
  const { SKILLGAUGE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache');
  const name = createHash('sha1').update(skill.path).digest('hex');
  return join(SKILLGAUGE_CACHE_DIR || join(caches, 'skillgauge'), 'lint', `${name}.json`);
}

function keyOf({ text, files }: DiskSnapshot, options: unknown, asked: Questions): string {
  const contents = asked.read.map(files.bytes);
  const answers = [
    asked.list.map(files.list),
    asked.isExecutable.map(files.isExecutable),
    asked.gainedCrlf.map(files.gainedCrlf),
  ];
  // The lengths tell where each file ends.
  const lengths = [text, ...contents].map((content) => content?.length);
  const outline = JSON.stringify([process.env.SKILLGAUGE_BUILD, options, answers, lengths]);
  const hash = createHash('sha1').update(outline).update(text);
  for (const content of contents) if (content) hash.update(content);
  return hash.digest('hex');
}

export function readCache<Value>(skill: DiskSnapshot, options: unknown): Value | undefined {
  try {
    const { key, questions, value }: Entry<Value> = JSON.parse(readFileSync(entryPath(skill), 'utf8'));
    return key === keyOf(skill, options, questions) ? value : undefined;
  } catch {
    // The entry is absent, or a killed process left it half written.
    return undefined;
  }
}

/** Does the work, and keeps its result together with what it looked at. */
export function computeAndCache<Value>(
  skill: DiskSnapshot,
  options: unknown,
  work: (skill: SkillSnapshot) => Value,
): Value {
  const questions: Questions = { list: [], read: [], isExecutable: [], gainedCrlf: [] };
  const noting = <Answer>(asked: string[], answer: (path: string) => Answer): ((path: string) => Answer) => {
    const seen = new Set<string>();
    return (path) => {
      if (!seen.has(path)) asked.push(path);
      seen.add(path);
      return answer(path);
    };
  };
  const files = {
    list: noting(questions.list, skill.files.list),
    read: noting(questions.read, skill.files.read),
    isExecutable: noting(questions.isExecutable, skill.files.isExecutable),
    gainedCrlf: noting(questions.gainedCrlf, skill.files.gainedCrlf),
  };
  const value = work({ ...skill, files });
  const entry: Entry<Value> = { key: keyOf(skill, options, questions), questions, value };
  try {
    const path = entryPath(skill);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify(entry));
  } catch {
    // A read-only home only makes the next run slower.
  }
  return value;
}
