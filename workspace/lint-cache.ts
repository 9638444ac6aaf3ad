import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { LintOptions } from '../rubric/lint';
import type { SkillSnapshot } from '../rubric/snapshot';
import type { LintReport } from './lint-report';

/** What the rules asked of the files around a skill. The same answers give the same findings. */
interface Questions {
  list: string[];
  read: string[];
}

interface Entry {
  key: string;
  questions: Questions;
  report: LintReport;
}

function digest(value: unknown): string {
  return createHash('sha1').update(JSON.stringify(value)).digest('hex');
}

/** Outside the project, since linting changes nothing in it. One entry a skill, so edits do not pile up. */
function entryPath({ path }: SkillSnapshot): string {
  const { SKILLGAUGE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache');
  return join(SKILLGAUGE_CACHE_DIR || join(caches, 'skillgauge'), 'lint', `${digest(path)}.json`);
}

function keyOf({ text, files }: SkillSnapshot, options: LintOptions, { list, read }: Questions): string {
  return digest([process.env.SKILLGAUGE_BUILD, options, text, list.map(files.list), read.map(files.read)]);
}

export function cachedReport(skill: SkillSnapshot, options: LintOptions): LintReport | undefined {
  try {
    const { key, questions, report }: Entry = JSON.parse(readFileSync(entryPath(skill), 'utf8'));
    return key === keyOf(skill, options, questions) ? report : undefined;
  } catch {
    // Absent, or torn by a kill.
    return undefined;
  }
}

/** Lints through `work`, and keeps its report together with what it looked at. */
export function cacheReport(
  skill: SkillSnapshot,
  options: LintOptions,
  work: (skill: SkillSnapshot) => LintReport,
): LintReport {
  const [listed, read] = [new Set<string>(), new Set<string>()];
  const noting =
    <Answer>(asked: Set<string>, answer: (path: string) => Answer) =>
    (path: string): Answer => {
      asked.add(path);
      return answer(path);
    };
  const files = { list: noting(listed, skill.files.list), read: noting(read, skill.files.read) };
  const report = work({ ...skill, files });
  const questions = { list: [...listed], read: [...read] };
  const entry: Entry = { key: keyOf(skill, options, questions), questions, report };
  try {
    const path = entryPath(skill);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify(entry));
  } catch {
    // A read-only home only makes the next run slower.
  }
  return report;
}
