import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { describeMismatch, isSame } from '../planning/matching';
import type { Evaluation, EvaluationSetup } from '../records/evaluation';
import { newId } from '../records/evaluation';
import { slotKey, slotsOf, sortRuns } from '../records/slots';
import { reasonToWithhold } from '../results/withholding';

export interface Shard {
  /** The file that it was read from. */
  source: string;
  evaluation: Evaluation;
}

function difference(a: EvaluationSetup, b: EvaluationSetup): string | undefined {
  const limits = (h: EvaluationSetup): unknown => [h.timeoutMs, h.maxTurns, h.panelSize, h.level, h.margin, h.scoring];
  if (a.shard?.count !== b.shard?.count) return t('the number of shards', '分片总数');
  if (a.runsPerCase !== b.runsPerCase) return t('the number of runs', '运行次数');
  if (!isSame(limits(a), limits(b))) return t('the evaluation settings', '评估设置');
  // The order of the cases decides which shard has which runs.
  return (
    describeMismatch(a, b) ??
    (isSame(slotsOf({ ...a, shard: undefined }), slotsOf({ ...b, shard: undefined }))
      ? undefined
      : t('the cases', '用例'))
  );
}

function faultsOf(shards: Shard[], count: number): string[] {
  return Array.from({ length: count }, (_, place) => place + 1).flatMap((index) => {
    const name = `${index}/${count}`;
    const [first, ...repeats] = shards.filter(({ evaluation }) => evaluation.shard?.index === index);
    if (!first) return t(`Shard ${name} is missing.`, `缺少分片 ${name}。`);
    const sources = [first, ...repeats].map(({ source }) => source).join(', ');
    if (repeats.length > 0) return t(`Shard ${name} is repeated: ${sources}.`, `分片 ${name} 重复：${sources}。`);
    if (reasonToWithhold(first.evaluation) !== 'unfinished') return [];
    return t(
      `Shard ${name} is unfinished: ${sources}. Resume it.`,
      `分片 ${name} 尚未完成：${sources}。请先继续运行它。`,
    );
  });
}

/**
 * The evaluation that one machine would have made. Its id depends on the shards alone, so merging again adds none,
 * unless a shard has been resumed or overruled since.
 */
export function mergeShards(shards: [Shard, ...Shard[]]): Evaluation {
  const [{ evaluation: first, source }] = shards;
  for (const other of shards) {
    const part = difference(first, other.evaluation);
    if (!part) continue;
    throw new UserError(
      t(
        `${source} and ${other.source} are not shards of one evaluation. They differ in ${part}.`,
        `${source} 和 ${other.source} 不是同一次评估的分片，不同之处：${part}。`,
      ),
    );
  }
  const faults = faultsOf(shards, first.shard?.count ?? 1);
  if (faults.length > 0) throw new UserError(faults.join('\n'));
  const parts = shards.map(({ evaluation }) => evaluation);
  const startedAt = parts.map((part) => part.startedAt).sort()[0] ?? first.startedAt;
  const runs = parts.flatMap((part) => {
    const own = new Set(slotsOf(part).map(slotKey));
    return part.runs.filter((run) => own.has(slotKey(run)));
  });
  const ordered = sortRuns(runs, first);
  const origin = [parts.map(({ id }) => id).sort(), ordered.map(({ outcome }) => outcome)];
  return {
    ...first,
    id: newId(startedAt, hashOf(origin).slice(0, 8)),
    shard: undefined,
    state: 'finished',
    stoppedBy: undefined,
    startedAt,
    finishedAt: parts
      .map(({ finishedAt }) => finishedAt ?? startedAt)
      .sort()
      .at(-1),
    runs: ordered,
  };
}
