import type { LintOptions } from '../rubric/lint';
import { emptyScore } from '../rubric/score';
import type { SkillSnapshot } from '../rubric/snapshot';
import { recall, remember } from './lint-cache';
import { type LintReport, placeFindings } from './lint-report';
import { t } from './locale';
import { messageOf } from './refusal';
import { snapshotOf } from './snapshot';

export interface LintJob {
  /** A SKILL.md's absolute path. */
  file: string;
  options: LintOptions;
  cache: boolean;
}

/** The one finding for a file or folder that the system will not open. */
export function unreadableReport(cause: string): LintReport {
  const message = t(`This cannot be read, so no agent can load it: ${cause}`, `无法读取，智能体也无法加载它：${cause}`);
  const finding = { rule: 'unreadable', severity: 'error', message, start: 0, end: 0 } as const;
  return { score: emptyScore(), findings: placeFindings('', [finding]) };
}

/** The report, where it can be had without running a rule; else the skill to run them on. */
export function lookUp({ file, options, cache }: LintJob): LintReport | SkillSnapshot {
  try {
    const skill = snapshotOf(file);
    return (cache && recall<LintReport>({ kind: 'lint', skill, options })) || skill;
  } catch (error) {
    return unreadableReport(messageOf(error));
  }
}

/** A saved skill's findings and score. The rubric is loaded only when the cache cannot answer. */
export async function lintFile(job: LintJob): Promise<LintReport> {
  const found = lookUp(job);
  if ('score' in found) return found;
  const { lint } = await import('../rubric/lint');
  const work = (skill: SkillSnapshot): LintReport => {
    const { score, findings } = lint(skill, job.options);
    return { score, findings: placeFindings(skill.text, findings) };
  };
  return job.cache ? remember({ kind: 'lint', skill: found, options: job.options }, work) : work(found);
}
