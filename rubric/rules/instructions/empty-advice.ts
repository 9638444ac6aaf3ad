import { isFailureTable } from '../../failures/table';
import { hasEnoughBans, isBan } from '../../instructions/bans/bans';
import { writtenPassages } from '../../instructions/blanks';
import { isEmptyAdvice } from '../../instructions/empty-advice';
import { isFailureBranch } from '../../instructions/failures/branches';
import { hasFailureHandling, isInFailureSection } from '../../instructions/failures/handling';
import { isWorkflow } from '../../instructions/kind/workflow';
import { isOrder } from '../../instructions/speech';
import { isLabel, isUnder } from '../../instructions/surroundings';
import type { Sentence } from '../../markdown/document';
import type { Report, Rule, RuleContext } from '../../rule';
import { withWorkflow } from './workflow-example';

function reportOn(sentence: Sentence, context: RuleContext): Report[] {
  const { document, t } = context;
  const { passage, prose } = sentence;
  const { start, end } = passage.row ?? sentence;
  const report = (message: string, hasRealOnes: boolean): Report[] => [
    { start, end, message, severity: hasRealOnes || !isWorkflow(context) ? 'info' : 'warning' },
  ];
  if (
    isFailureBranch(prose) ||
    (passage.row
      ? isFailureTable(passage.row.table)
      : isInFailureSection(passage) && isOrder(prose) && /[.。!！]$/.test(prose))
  ) {
    const message = t(
      'This would fit any skill, so it tells the agent nothing and earns no points. Name the step, what the agent sees when it fails, and the remedy.',
      '这句话放在任何技能里都成立，对智能体没有帮助，也不得分。请写明是哪一步、失败时会看到什么、该怎么处理。',
    );
    return report(message, hasFailureHandling(document));
  }
  const message = t(
    'This ban would fit any skill, so it rules nothing out and earns no points. Name an action that looks right in this task and is not, and say why.',
    '这条禁令放在任何技能里都成立，排除不了任何做法，也不得分。请写出本任务中看似正确、实则不可取的具体操作，并说明原因。',
  );
  return isBan(sentence) ? report(message, hasEnoughBans(document)) : [];
}

export const emptyAdvice: Rule = {
  id: 'empty-advice',
  severity: 'warning',
  docs: {
    what: 'Failure handling or a ban that names no object, tool or value of this skill: "If anything goes wrong, retry", "Never be careless". It counts for nothing in `missing-failure-modes` and `missing-blacklist`. It is an `info` where the skill has real ones too, or is reference material.',
    why: 'The agent would do as much unasked. What helps is the concrete failure of this domain, and a ban on a particular action (SkillLens).',
    basis: 'study',
    bad: withWorkflow({ failures: 'If anything goes wrong, retry.' }),
    good: withWorkflow(),
  },
  check: (context) =>
    writtenPassages(context.document)
      .filter((passage) => !passage.row || passage === passage.row.cells[0])
      .flatMap(({ sentences, row }) => (row ? sentences.slice(0, 1) : sentences))
      .filter(isEmptyAdvice)
      .filter(({ passage }) => !isUnder('exampleTitle', passage.section) && !(isLabel(passage) && !passage.item))
      .flatMap((sentence) => reportOn(sentence, context)),
};
