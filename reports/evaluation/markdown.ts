import type { Result } from '../../evaluation/results/result';
import { retryLabel } from '../../evaluation/results/retry';
import { headline, scopeText } from '../../evaluation/results/wording';
import { t } from '../../workspace/locale';
import { markdownTable, markdownText } from '../formats/markdown-text';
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
  standingName,
} from './wording';

/** GitHub refuses a comment of more than 65,536 characters. */
const MOST_CASES = 100;

function list(title: string, items: string[]): string | false {
  return items.length > 0 && `**${title}**\n\n${items.map((item) => `- ${markdownText(item)}`).join('\n')}`;
}

/** For a pull request's comment or a job's summary. It holds no agent's output. */
export function markdownReport(result: Result, { stale = false } = {}): string {
  const [arms, cases] = [armTable(result), caseTable(result)];
  const retry = result.caveat?.retry;
  const left = cases.rows.length - MOST_CASES;
  const blocks = [
    `### ${markdownText(result.skill.name)}: ${standingName(result)}`,
    markdownText(
      [
        headline(result),
        differenceText(result),
        earlyStopText(result),
        moreText(result),
        retry && `${retryLabel(retry)}.`,
      ].join(' '),
    ),
    stale && `> ${staleText()}`,
    markdownTable(arms.header, arms.rows),
    markdownText(judgeCostText(result) ?? ''),
    list(
      diagnosisTitle(result),
      result.diagnoses.map(({ message }) => message),
    ),
    list(
      t('Warnings', '注意'),
      result.warnings.map(({ message }) => message),
    ),
    `<details><summary>${t('Cases and baseline', '用例与基线')}</summary>`,
    markdownTable(cases.header, cases.rows.slice(0, MOST_CASES)),
    left > 0 && t(`… and ${left} more cases.`, `… 还有 ${left} 个用例。`),
    list(t('Baseline', '基线'), baselineProof(result)),
    '</details>',
    markdownText(scopeText(result)),
  ];
  return blocks.filter(Boolean).join('\n\n');
}
