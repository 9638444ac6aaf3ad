import type { Command } from 'commander';
import { effectEvaluations, resolveSkill } from '../../app/evaluation/stored';
import type { Result } from '../../evaluation/results/result';
import { summarize } from '../../evaluation/results/summarize';
import { stalenessOf } from '../../evaluation/store/staleness';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { moment } from '../../reports/evaluation/figures';
import { effectText, excerpt, runnerName, standingName, tallyText } from '../../reports/evaluation/wording';
import { textTable } from '../../reports/formats/text-table';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

/** What `skillgauge history --format json` prints, newest first. */
export interface History {
  evaluations: (Result & { stale: boolean })[];
}

function rowOf(result: History['evaluations'][number]): string[] {
  const { id, startedAt, runner, shard, kind, label, stale } = result;
  const notes = [
    kind !== 'effect' && `${kind} ${excerpt(label ?? '', 30)}`,
    shard && t(`shard ${shard.index}/${shard.count}`, `分片 ${shard.index}/${shard.count}`),
    stale && t('stale', '已过期'),
  ];
  return [
    id,
    moment(startedAt),
    standingName(result),
    effectText(result),
    tallyText(result.with),
    tallyText(result.without),
    excerpt(runnerName(runner), 40),
    notes.filter(Boolean).join(', '),
  ];
}

function historyText({ evaluations }: History): string {
  if (evaluations.length === 0) return t('No evaluation is stored.', '没有已保存的评估。');
  const setup = t(
    'Id|Started|Verdict|Points|With|Without|Runner|',
    'Id|开始时间|结论|百分点|使用技能|不用技能|运行器|',
  );
  return textTable([setup.split('|'), ...evaluations.map(rowOf)]);
}

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .option('--all', 'also those of sections and edits')
    .addOption(formatOption('text', 'json'))
    .action((path: string, { all, format }: { all?: boolean; format: string }) => {
      const place = resolveSkill(path);
      const isStale = stalenessOf(place.skillFile);
      const evaluations = (all ? listEvaluations(place.root, place.skillFile) : effectEvaluations(place)).map(
        (setup) => ({ ...summarize(loadEvaluation(place.root, setup.id)), stale: isStale(setup) }),
      );
      if (format === 'json') printJson({ evaluations });
      else print(historyText({ evaluations }));
    });
}
