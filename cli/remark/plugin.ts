import { resolve } from 'node:path';
import type { Transformer } from 'unified';
import type { VFile } from 'vfile';
import { jobsFor } from '../../app/linting/jobs';
import { lintAll } from '../../app/linting/lint-all';
import type { PlacedFinding } from '../../workspace/linting/report';
import { t } from '../../workspace/locale';
import { isSkillFile } from '../../workspace/skills';

/** How a VFile's message says its level. */
const FATAL = { error: true, warning: false, info: undefined };

function addMessage(file: VFile, { rule, severity, message, line, column, endLine, endColumn }: PlacedFinding): void {
  const place = { start: { line, column }, end: { line: endLine, column: endColumn } };
  file.message(message, { source: 'skillgauge', ruleId: rule, place }).fatal = FATAL[severity];
}

/** The file's text is read, and not the pipeline's tree, so that other plugins cannot change the findings. */
export default function remarkSkillgauge(): Transformer {
  return async (_, file) => {
    if (!file.path) {
      file.fail(
        t(
          "This file has no path, so the skill's other files cannot be found. Give the VFile the path of its SKILL.md.",
          '该文件没有路径，无法找到技能的其他文件。请为 VFile 提供其 SKILL.md 的路径。',
        ),
      );
    }
    if (!isSkillFile(file.path)) return;
    const [job] = await jobsFor([resolve(file.cwd, file.path)], [], false);
    if (!job) return;
    // `String(file)` would drop a byte-order mark, which is a finding.
    const reports = await lintAll([{ ...job, text: Buffer.from(file.value).toString() }], { composition: true });
    for (const finding of reports.get(job.file)?.findings ?? []) addMessage(file, finding);
  };
}
