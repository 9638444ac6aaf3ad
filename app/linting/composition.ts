import { compositionFindings, withoutRepeats } from '../../library/composition/findings';
import { useGraph } from '../../library/composition/graph';
import type { Outline } from '../../library/composition/mentions';
import type { Finding } from '../../rubric/finding';
import { atLevels } from '../../rubric/levels';
import type { SkillSnapshot } from '../../rubric/snapshot';
import type { LintJob } from '../../workspace/linting/lint-file';
import { type LintReport, placeFindings } from '../../workspace/linting/report';
import { t } from '../../workspace/locale';
import { snapshotOf } from '../../workspace/snapshot';

async function unsuppressed(findings: Finding[], skill: SkillSnapshot): Promise<Finding[]> {
  if (findings.length === 0 || !skill.text.includes('skillgauge-disable')) return findings;
  const [{ parseSkill }, { withoutSuppressed }] = await Promise.all([
    import('../../rubric/parsed-skill'),
    import('../../rubric/suppression'),
  ]);
  return withoutSuppressed(findings, parseSkill(skill));
}

/** Adds the findings that depend on other skills, which no skill's own cache entry can hold. */
export async function addCompositionFindings(
  jobs: LintJob[],
  reports: Map<string, LintReport>,
  outlines: Map<string, Outline>,
): Promise<void> {
  const graph = useGraph([], outlines);
  for (const job of jobs) {
    const report = reports.get(job.file);
    if (!report || !outlines.get(job.file)?.mentions.length) continue;
    const skill = snapshotOf(job.file, job.text);
    const findings = atLevels(compositionFindings(job.file, skill.text, t, graph), job.options.rules);
    const placed = placeFindings(skill.text, await unsuppressed(findings, skill));
    report.findings = withoutRepeats([...report.findings, ...placed], ({ line, column }) => `${line}:${column}`);
    report.findings.sort((a, b) => a.line - b.line || a.column - b.column);
  }
}
