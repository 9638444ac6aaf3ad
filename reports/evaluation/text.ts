import type { Result } from '../../evaluation/results/result';
import { retryText } from '../../evaluation/results/retry';
import { t } from '../../workspace/locale';
import { textTable } from '../formats/text-table';
import {
  armTable,
  baselineProof,
  caseTable,
  diagnosisTitle,
  differenceText,
  earlyStopText,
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

function wayToMore({ runner }: Result): string {
  return runner.name === 'harbor'
    ? t('Run them in Harbor, and merge all the jobs together.', '请在 Harbor 中运行，再把所有作业一起合并。')
    : t('skillgauge eval SKILL --more makes them.', '用 skillgauge eval SKILL --more 即可继续运行。');
}

/** What `skillgauge eval` prints. */
export function textReport(result: Result, { stale = false } = {}): string {
  const [arms, cases] = [armTable(result), caseTable(result)];
  const more = moreText(result);
  const hasFailures = result.with.failed + result.with.errored > 0;
  return [
    `${excerpt(result.skill.name, 80)}: ${standingName(result)}\n${headline(result)}\n${differenceText(result)}`,
    retryText(result),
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
    more && `${more} ${wayToMore(result)}`,
    hasFailures &&
      t(
        'For the answers and the evidence of each run: skillgauge report SKILL --output FOLDER',
        '查看每次运行的回答和证据：skillgauge report SKILL --output FOLDER',
      ),
    scopeText(result),
  ]
    .filter(Boolean)
    .join('\n\n');
}
