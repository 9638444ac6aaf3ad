import { resolve } from 'node:path';
import type { HostId } from '../../rubric/hosts/ids';
import { tuneCompilerFor } from '../../workspace/linting/compiler-settings';
import { type LintJob, unreadableReport } from '../../workspace/linting/lint-file';
import type { LintReport } from '../../workspace/linting/report';
import { findSkills, noSkillIn, skillOrTreeAt } from '../../workspace/skills';
import { jobsFor } from './jobs';
import { lintAll } from './lint-all';

export interface LintRequest {
  /** Trees, skills, or any of a skill's files. */
  paths: string[];
  hosts: HostId[];
  cache: boolean;
  /** Lint only the skills that differ from this git revision. */
  changedSince?: string;
  /** In place of the one that the settings name. `false` uses none. */
  baseline?: string | false;
  /** Record the findings of these skills in the baseline. */
  updateBaseline?: boolean;
  /** Runs once the skills are chosen, and may change their files. */
  beforeLinting?: (jobs: LintJob[]) => Promise<void>;
}

export interface LintOutcome {
  /** By the absolute path of each SKILL.md, or of a folder that cannot be read. */
  reports: Map<string, LintReport>;
  /** How many findings were left out because a baseline holds them. Absent where none is used. */
  baselined?: number;
}

export async function lintSkills(request: LintRequest): Promise<LintOutcome> {
  const { paths, changedSince, updateBaseline = false } = request;
  const { files, unreadable } = findSkills(paths.map(skillOrTreeAt));
  if (files.length + unreadable.length === 0 && changedSince === undefined) throw noSkillIn(paths);
  const chosen =
    changedSince === undefined
      ? files
      : await (await import('../../workspace/git/changed-skills')).changedSkills(files, changedSince);
  const named = request.baseline ? resolve(request.baseline) : undefined;
  const jobs = (await jobsFor(chosen, request.hosts, request.cache)).map((job) =>
    request.baseline === undefined ? job : { ...job, baseline: named },
  );
  // Most projects have no baseline, and need not load its schema.
  const isBaselined = updateBaseline || named || jobs.some(({ baseline }) => baseline);
  const module = isBaselined ? await import('./baselines') : undefined;
  const baselines = module?.openBaselines(jobs, named, updateBaseline);
  tuneCompilerFor('batch');
  await request.beforeLinting?.(jobs);
  const reports = await lintAll(jobs, { composition: true });
  const baselined = baselines && module?.applyBaselines(baselines, jobs, reports, updateBaseline);
  for (const { path, cause } of unreadable) reports.set(path, unreadableReport(cause));
  return { reports, baselined };
}
