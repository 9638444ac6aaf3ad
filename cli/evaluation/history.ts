import type { Command } from 'commander';
import { listHistory, type PastEvaluation } from '../../app/evaluation/history';
import { runnerName } from '../../evaluation/records/wording';
import { effectText, tallyText, verdictLabel } from '../../reports/evaluation/wording';
import { excerpt } from '../../workspace/excerpt';
import { moment } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { addSkillArgument } from './options';

function rowOf(result: PastEvaluation): string[] {
  const { id, startedAt, runner, shard, kind, label, stale } = result;
  const notes = [
    kind !== 'effect' && `${kind} ${excerpt(label ?? '', 30)}`,
    shard && t(`shard ${shard.index}/${shard.count}`, `分片 ${shard.index}/${shard.count}`),
    stale && t('stale', '已过期'),
  ];
  return [
    id,
    moment(startedAt),
    verdictLabel(result),
    effectText(result),
    tallyText(result.with),
    tallyText(result.without),
    excerpt(runnerName(runner), 40),
    notes.filter(Boolean).join(', '),
  ];
}

function historyText(evaluations: PastEvaluation[]): string {
  if (evaluations.length === 0) return t('No evaluation is stored.', '没有已保存的评估。');
  const header = t(
    'Id|Started|Verdict|Points|With|Without|Runner|',
    'Id|开始时间|结论|百分点|使用技能|不用技能|运行器|',
  );
  return textTable([header.split('|'), ...evaluations.map(rowOf)]);
}

export function define(command: Command): void {
  addSkillArgument(command)
    .option('--all', 'also those of sections, edits and changes')
    .addOption(formatOption('text', 'json'))
    .action((skill: string, { all, format }: { all?: boolean; format: string }) => {
      const evaluations = listHistory({ skill, all });
      if (format === 'json') printJson({ evaluations });
      else print(historyText(evaluations));
    });
}
