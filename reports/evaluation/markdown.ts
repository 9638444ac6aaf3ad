import type { RootContent } from 'mdast';
import type { Result } from '../../evaluation/results/result';
import { retryText } from '../../evaluation/results/retry';
import { headline, scopeText } from '../../evaluation/results/wording';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';
import { toMarkdown } from '../../workspace/markdown';
import { paragraph, table, text, titledList } from '../formats/markdown';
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

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_CASES = 100;

/** For a pull request's comment or a job's summary. It holds no agent's output. */
export function markdownReport(result: Result, { stale = false } = {}): string {
  const [arms, cases] = [armTable(result), caseTable(result)];
  const left = cases.rows.length - MAX_CASES;
  const retry = retryText(result);
  const judgeCost = judgeCostText(result);
  const blocks: (RootContent | false)[] = [
    { type: 'heading', depth: 3, children: [text(`${result.skill.name}: ${verdictLabel(result)}`)] },
    paragraph([headline(result), differenceText(result), earlyStopText(result), moreText(result), retry].join(' ')),
    stale && { type: 'blockquote', children: [paragraph(staleText())] },
    table(arms.header, arms.rows),
    judgeCost !== undefined && paragraph(judgeCost),
    ...titledList(
      diagnosisTitle(result),
      result.diagnoses.map(({ message }) => message),
    ),
    ...titledList(
      t('Warnings', '注意'),
      result.warnings.map(({ message }) => message),
    ),
    { type: 'html', value: `<details><summary>${t('Cases and baseline', '用例与基线')}</summary>` },
    table(cases.header, cases.rows.slice(0, MAX_CASES)),
    left > 0 && paragraph(t(`… and ${plural(left, 'more case')}.`, `… 还有 ${left} 个用例。`)),
    ...titledList(t('Baseline', '基线'), baselineProof(result)),
    { type: 'html', value: '</details>' },
    paragraph(scopeText(result)),
  ];
  return toMarkdown(blocks.filter((block) => block !== false));
}
