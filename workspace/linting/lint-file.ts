import type { LintOptions } from '../../rubric/lint';
import { emptyScore } from '../../rubric/score';
import type { SkillSnapshot } from '../../rubric/snapshot';
import { t } from '../locale';
import { type DiskSnapshot, snapshotOf } from '../snapshot';
import { messageOf } from '../user-error';
import { computeAndCache, readCache } from './cache';
import { type LintReport, placeFindings } from './report';

export interface LintJob {
  /** A SKILL.md's absolute path. */
  file: string;
  /** Linted in place of the saved text. */
  text?: string;
  options: LintOptions;
  cache: boolean;
  /** The absolute path of the baseline that applies to it. Its report is made without regard to that. */
  baseline?: string;
}

/** The one finding for a file or folder that the system will not open. */
export function unreadableReport(cause: string): LintReport {
  const message = t(`This cannot be read, so no agent can load it: ${cause}`, `无法读取，智能体也无法加载它：${cause}`);
  const finding = { rule: 'unreadable', severity: 'error', message, start: 0, end: 0 } as const;
  return { score: emptyScore(), findings: placeFindings('', [finding]) };
}

/** A saved skill, with its report where that can be had without running a rule. */
export type LookedUp = { skill: DiskSnapshot; report?: LintReport } | { skill?: undefined; report: LintReport };

export function lookUp({ file, text, options, cache }: LintJob): LookedUp {
  try {
    const skill = snapshotOf(file, text);
    return { skill, report: cache ? readCache<LintReport>({ kind: 'lint', skill, options }) : undefined };
  } catch (error) {
    return { report: unreadableReport(messageOf(error)) };
  }
}

/** A saved skill's findings and score. The rubric is loaded only when the cache cannot answer. */
export async function lintFile(job: LintJob, found: LookedUp = lookUp(job)): Promise<LintReport> {
  if (!found.skill) return found.report;
  if (found.report) return found.report;
  const { lint } = await import('../../rubric/lint');
  const work = (skill: SkillSnapshot): LintReport => {
    const { score, findings } = lint(skill, job.options);
    return { score, findings: placeFindings(skill.text, findings, skill.files) };
  };
  return job.cache
    ? computeAndCache({ kind: 'lint', skill: found.skill, options: job.options }, work)
    : work(found.skill);
}
