import type { LintOptions } from '../../rubric/lint';
import { emptyScore } from '../../rubric/score';
import type { SkillSnapshot } from '../../rubric/snapshot';
import { t } from '../locale';
import { type DiskSnapshot, snapshotOf } from '../snapshot';
import { messageOf } from '../user-error';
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

/** A skill as it is saved, or the report on one that cannot be read. */
export type Opened = { skill: DiskSnapshot; report?: undefined } | { skill?: undefined; report: LintReport };

export function openSkill({ file, text }: Pick<LintJob, 'file' | 'text'>): Opened {
  try {
    return { skill: snapshotOf(file, text) };
  } catch (error) {
    return { report: unreadableReport(messageOf(error)) };
  }
}

/** The rubric is loaded apart, so that a run which the cache answers does without it. */
export async function loadLinter(): Promise<(skill: SkillSnapshot, options: LintOptions) => LintReport> {
  const { lint } = await import('../../rubric/lint');
  return (skill, options) => {
    const { score, findings } = lint(skill, options);
    return { score, findings: placeFindings(skill.text, findings, skill.files) };
  };
}

/** A saved skill's findings and score. */
export async function lintFile(job: Pick<LintJob, 'file' | 'options'>): Promise<LintReport> {
  const { skill, report } = openSkill(job);
  return skill ? (await loadLinter())(skill, job.options) : report;
}
