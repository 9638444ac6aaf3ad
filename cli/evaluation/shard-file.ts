import { dirname, join } from 'node:path';
import { evaluationSchema } from '../../evaluation/record';
import type { Shard } from '../../evaluation/shards';
import { evaluationFolder, writeWhole } from '../../evaluation/store';
import { t } from '../../workspace/locale';
import { messageOf, Refusal } from '../../workspace/refusal';
import { readText } from '../../workspace/text-file';
import type { Outcome } from './conduct';
import type { Place } from './stored';

export interface ShardFile extends Shard {
  /** The project on the machine that ran it. */
  root?: string;
}

/** Saves what `--format json` prints for a shard, and says where. */
export function writeShardFile({ evaluation, result }: Outcome, { root }: Place, output: string | undefined): string {
  const folder = evaluationFolder(root, evaluation.id);
  const path = join(output ?? folder, `shard-${evaluation.shard?.index}-of-${evaluation.shard?.count}.json`);
  writeWhole(path, JSON.stringify({ ...result, folder, runs: evaluation.runs }));
  return t(`For skillgauge merge: ${path}`, `供 skillgauge merge 使用：${path}`);
}

export function readShardFile(source: string): ShardFile {
  const refuse = (cause: string): never => {
    throw new Refusal(
      t(
        `${source} is not what skillgauge eval --shard I/N --format json prints: ${cause}`,
        `${source} 不是 skillgauge eval --shard I/N --format json 的输出：${cause}`,
      ),
    );
  };
  let printed: { shard?: unknown; folder?: unknown } | null;
  try {
    printed = JSON.parse(readText(source));
  } catch (error) {
    return refuse(messageOf(error));
  }
  if (!printed?.shard) return refuse(t('it names no shard.', '其中没有分片编号。'));
  const { data: evaluation, error } = evaluationSchema.safeParse(printed);
  if (!evaluation) return refuse(`${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
  const root = typeof printed.folder === 'string' ? dirname(dirname(dirname(printed.folder))) : undefined;
  return { source, evaluation, root };
}
