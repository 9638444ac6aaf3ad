import { join } from 'node:path';
import type { Outcome } from '../../app/evaluation/run-and-record';
import type { SkillLocation } from '../../app/evaluation/stored';
import { evaluationFolder } from '../../evaluation/store/store';
import { t } from '../../workspace/locale';
import { writeWhole } from '../../workspace/write-file';

/** Saves what `--format json` prints for a shard, and says where. */
export function writeShardFile(
  { evaluation, result }: Outcome,
  { root }: SkillLocation,
  output: string | undefined,
): string {
  const folder = evaluationFolder(root, evaluation.id);
  const path = join(output ?? folder, `shard-${evaluation.shard?.index}-of-${evaluation.shard?.count}.json`);
  writeWhole(path, JSON.stringify({ ...result, folder, runs: evaluation.runs }));
  return t(`For skillgauge merge: ${path}`, `供 skillgauge merge 使用：${path}`);
}
