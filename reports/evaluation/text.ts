import type { Result } from '../../evaluation/results/result';
import { headline, scopeText } from '../../evaluation/results/wording';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import {
  armTable,
  baselineProof,
  caseTable,
  diagnosisTitle,
  differenceText,
  earlyStopText,
  judgeCostText,
  moreText,
  staleText,
  verdictLabel,
} from './wording';

export function list(title: string, items: string[]): string | undefined {
  // A quoted line break must not pass for a line of the report.
  return items.length > 0
    ? [title, ...items.map((item) => `  - ${item.replace(/\s*[\r\n]\s*/g, ' ')}`)].join('\n')
    : undefined;
}

/** For a terminal, or the editor's test output. */
export function textReport(result: Result, { stale = false } = {}): string {
  const [arms, cases] = [armTable(result), caseTable(result)];
  const more = moreText(result);
  return [
    `${excerpt(result.skill.name, 80)}: ${verdictLabel(result)}\n${headline(result)}\n${differenceText(result)}`,
    earlyStopText(result),
    stale && staleText(),
    textTable([arms.header, ...arms.rows]),
    judgeCostText(result),
    textTable([cases.header, ...cases.rows]),
    list(
      diagnosisTitle(result),
      result.diagnoses.map(({ message }) => message),
    ),
    list(
      t('Warnings', '注意'),
      result.warnings.map(({ message }) => message),
    ),
    list(t('Baseline', '基线'), baselineProof(result)),
    more && result.runner.name === 'harbor'
      ? `${more} ${t('Run them in Harbor, and merge all the jobs together.', '请在 Harbor 中运行，再把所有作业一起合并。')}`
      : more,
    scopeText(result),
  ]
    .filter(Boolean)
    .join('\n\n');
}
