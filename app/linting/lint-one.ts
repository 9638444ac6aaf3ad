import { type Outline, outlineOf } from '../../library/composition/mentions';
import { readSummary } from '../../library/skill-summary';
import type { SkillSnapshot } from '../../rubric/snapshot';
import { computeAndCache, readCache } from '../../workspace/linting/cache';
import { type LintJob, loadLinter, openSkill } from '../../workspace/linting/lint-file';
import type { LintReport } from '../../workspace/linting/report';

/** All that is worked out from one skill alone. */
export interface Linted {
  report: LintReport;
  /** For the findings that depend on other skills. */
  outline?: Outline;
}

export function isCached(job: LintJob): boolean {
  const { skill } = openSkill(job);
  return !skill || (job.cache && readCache(skill, job.options) !== undefined);
}

/** Lints a skill, unless the cache holds the result. */
export async function lintOne(job: LintJob): Promise<Linted> {
  const { file, options, cache } = job;
  const { skill, report } = openSkill(job);
  if (!skill) return { report };
  const known = cache ? readCache<Linted>(skill, options) : undefined;
  if (known) return known;
  const lint = await loadLinter();
  const work = (snapshot: SkillSnapshot): Linted => {
    const report = lint(snapshot, options);
    // A file that could not be read as a skill has its one finding.
    return { report, outline: report.score.points > 0 ? outlineOf(readSummary(file, skill.text)) : undefined };
  };
  return cache ? computeAndCache(skill, options, work) : work(skill);
}
