import { t } from '../../workspace/locale';
import type { Result } from '../result';
import { textTable } from './text-table';
import {
  armTable,
  baselineProof,
  caseTable,
  diagnosisTitle,
  differenceText,
  excerpt,
  headline,
  judgeCostText,
  moreText,
  scopeText,
  staleText,
  standingName,
} from './wording';

function list(title: string, items: string[]): string | undefined {
  // A quoted line break must not pass for a line of the report.
  return items.length > 0
    ? [title, ...items.map((item) => `  - ${item.replace(/\s*[\r\n]\s*/g, ' ')}`)].join('\n')
    : undefined;
}

/** What `skillgauge eval` prints. */
export function textReport(result: Result, { stale = false } = {}): string {
  const [arms, cases] = [armTable(result), caseTable(result)];
  const more = moreText(result);
  return [
    `${excerpt(result.skill.name, 80)}: ${standingName(result)}\n${headline(result)}\n${differenceText(result)}`,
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
    more && `${more} ${t('Add --more to make them.', '加 --more 即可继续运行。')}`,
    scopeText(result),
  ]
    .filter(Boolean)
    .join('\n\n');
}
