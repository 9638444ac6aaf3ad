import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { fixAll } from '../../rubric/fix';
import { type LintJob, lookUp } from '../../workspace/lint-file';
import { writeWhole } from '../../workspace/write-file';

/** Applies a skill's safe fixes on the disk, and returns their titles. */
export function fixFile(job: LintJob): string[] {
  const { skill } = lookUp({ ...job, cache: false });
  if (!skill) return [];
  const { text, applied } = fixAll(skill, job.options);
  // Bytes that are not UTF-8 would be written back as replacement marks.
  if (text === skill.text || !isUtf8(readFileSync(job.file))) return [];
  writeWhole(job.file, text);
  return applied;
}
