import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { fixAll } from '../../rubric/fix';
import { writeWhole } from '../../workspace/files/write-file';
import { type LintJob, openSkill } from '../../workspace/linting/lint-file';
import { UserError } from '../../workspace/user-error';
import { printAside } from '../terminal-text';
import { shownPath } from './formats/reported';

/** Applies a skill's safe fixes on the disk, and returns their titles. */
function fixFile(job: LintJob): string[] {
  const { skill } = openSkill(job);
  if (!skill) return [];
  const { text, applied } = fixAll(skill, job.options);
  // Bytes that are not UTF-8 would be written back as replacement marks.
  if (text === skill.text || !isUtf8(readFileSync(job.file))) return [];
  writeWhole(job.file, text);
  return applied;
}

/** Says what was fixed, and goes on past a file that cannot be written. False where there was one. */
export function fixFiles(jobs: LintJob[], paths: string[]): boolean {
  let allWritten = true;
  for (const job of jobs) {
    try {
      for (const title of fixFile(job)) printAside(`${shownPath(job.file, paths)}: ${title}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      printAside(error.message);
      allWritten = false;
    }
  }
  return allWritten;
}
