import { basename } from 'node:path';
import { isLessonFile } from '../library/lessons/files';
import { lintLesson } from '../library/lessons/lint';
import type { RelatedPlace, Severity } from '../rubric/finding';
import type { Span } from '../rubric/span';
import { caseFileProblems } from '../workspace/cases/load';
import type { LooseDetails } from '../workspace/cases/loose/problems';
import { type Problem, parseJson } from '../workspace/files/json-file';
import { t } from '../workspace/locale';
import { SETTINGS_FILE } from '../workspace/project';
import { settingsSchema } from '../workspace/settings/settings';
import { BYTE_ORDER_MARK } from './checked-skill';
import type { DiskReading } from './disk-reading';

/** A fault in any file that the server checks. */
export interface Fault extends Problem {
  rule: string;
  severity: Severity;
  builtIn?: boolean;
  related?: RelatedPlace[];
  /** Of a fault in a case file. */
  fix?: LooseDetails['fix'];
}

function settingsFaults(text: string): Fault[] {
  const parsed = parseJson(text.trimEnd() || '{}', settingsSchema);
  if (parsed.ok) return [];
  return parsed.problems.map((problem) => ({ ...problem, rule: 'invalid-settings', severity: 'error', builtIn: true }));
}

function caseFaults(path: string, text: string, disk: DiskReading): Fault[] {
  // Cases name input files, which may come and go.
  const problems = disk.ask('cases', () => caseFileProblems(path, text)) ?? [];
  return problems.map((problem) => ({ ...problem, rule: problem.rule ?? 'invalid-case', builtIn: true }));
}

/** The faults in a file that goes with skills: the settings, cases or a lesson. Any other file has none. */
export function sideFileFaults(path: string, text: string, disk: DiskReading): Fault[] {
  if (text.startsWith(BYTE_ORDER_MARK)) {
    const faults = sideFileFaults(path, text.slice(1), disk);
    const moved = <Each extends Span>(each: Each): Each => ({ ...each, start: each.start + 1, end: each.end + 1 });
    return faults.map(({ fix, ...fault }) => ({
      ...moved(fault),
      fix: fix && { ...fix, edits: fix.edits.map(moved) },
    }));
  }
  if (basename(path) === SETTINGS_FILE) return settingsFaults(text);
  if (isLessonFile(path)) return lintLesson(text, t);
  return caseFaults(path, text, disk);
}
