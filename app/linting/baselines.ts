import { Baseline } from '../../workspace/linting/baseline';
import { areNew, fingerprinter } from '../../workspace/linting/finding-fingerprints';
import { type LintJob, openSkill } from '../../workspace/linting/lint-file';
import type { LintReport } from '../../workspace/linting/report';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

/** Opens each baseline that a job names, before any work is done that a faulty one would waste. */
export function openBaselines(jobs: LintJob[], named: string | undefined, update: boolean): Map<string, Baseline> {
  const paths = new Set([named, ...jobs.map(({ baseline }) => baseline)].filter((path) => path !== undefined));
  if (update && jobs.some(({ baseline }) => !baseline)) {
    const message = t('No file is named for the baseline.', '没有指定基线文件。');
    throw new UserError(message, { code: 'name-baseline' });
  }
  return new Map([...paths].map((path) => [path, update ? Baseline.readOrStart(path) : Baseline.read(path)]));
}

/**
 * Takes the findings that a baseline holds out of the reports, and returns how many they were. With `update`, it first
 * records them all. A skill that cannot be read is never recorded.
 */
export function applyBaselines(
  baselines: Map<string, Baseline>,
  jobs: LintJob[],
  reports: Map<string, LintReport>,
  update: boolean,
): number {
  let known = 0;
  for (const job of jobs) {
    const [baseline, report] = [job.baseline && baselines.get(job.baseline), reports.get(job.file)];
    const skill = baseline && openSkill(job).skill;
    if (!baseline || !report || !skill) continue;
    if (update) baseline.record(job.file, report.findings.flatMap(fingerprinter(skill)));
    const isNew = areNew(report.findings, skill, baseline.fingerprintsOf(job.file));
    report.findings = report.findings.filter((_, index) => isNew[index]);
    known += isNew.length - report.findings.length;
  }
  if (update) for (const baseline of baselines.values()) baseline.write();
  return known;
}
