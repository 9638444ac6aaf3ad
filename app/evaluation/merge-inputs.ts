import { basename, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type * as z from 'zod';
import { type Trial, trialSchema } from '../../evaluation/harbor/trial';
import { evaluationSchema } from '../../evaluation/records/evaluation';
import { withMigration } from '../../evaluation/store/migrate';
import type { Shard } from '../../evaluation/store/shards';
import { isObject } from '../../workspace/cases/written';
import { optionalText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { messageOf, UserError } from '../../workspace/user-error';

export interface ShardFile extends Shard {
  /** The project on the machine that ran it. */
  root?: string;
}

export interface MergeInputs {
  shards: ShardFile[];
  trials: Trial[];
}

/** A folder of jobs, a job, a trial, its result. */
const DEEPEST = 3;

function refuse(source: string, cause: string): never {
  throw new UserError(t(`${source} cannot be merged: ${cause}`, `无法合并 ${source}：${cause}`));
}

function parsed<Value>(source: string, value: unknown, schema: z.ZodType<Value>): Value {
  const { data, error } = schema.safeParse(value);
  return data ?? refuse(source, `${error?.issues[0]?.path.join('.')}: ${error?.issues[0]?.message}`);
}

/** Adds a file by its shape, and says whether it had one that we know. */
function add(source: string, { shards, trials }: MergeInputs): boolean {
  const text = optionalText(source);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    refuse(source, t(`it is not JSON (${messageOf(error)}).`, `它不是 JSON（${messageOf(error)}）。`));
  }
  if (!isObject(value)) return false;
  if (value.shard && value.runs) {
    const root = typeof value.folder === 'string' ? resolve(value.folder, '..', '..', '..') : undefined;
    shards.push({ source, evaluation: parsed(source, value, withMigration(evaluationSchema)), root });
  } else if (value.trial_name && value.agent_info) trials.push({ ...parsed(source, value, trialSchema), source });
  else return false;
  return true;
}

function addFolder(folder: string, inputs: MergeInputs): boolean {
  const found = globSync('**/*.json', {
    cwd: folder,
    deep: DEEPEST,
    absolute: true,
    followSymbolicLinks: false,
  }).sort();
  const results = found.filter((path) => /^results?\.json$/.test(basename(path)));
  // In a Harbor job the other files are the agents' own, and need not even parse.
  return [results, found].some((paths) => paths.filter((path) => add(path, inputs)).length > 0);
}

/** The shards and Harbor trials in some files and folders. */
export function readMergeInputs(paths: string[]): MergeInputs {
  const inputs: MergeInputs = { shards: [], trials: [] };
  for (const path of paths) {
    const kind = kindOf(path) ?? refuse(path, t('it does not exist.', '它不存在。'));
    if (kind === 'file' ? add(path, inputs) : addFolder(path, inputs)) continue;
    refuse(
      path,
      t(
        'it holds neither the JSON result of a shard, nor the trials of a Harbor job.',
        '其中既没有分片的 JSON 结果，也没有 Harbor 作业的试验。',
      ),
    );
  }
  return inputs;
}
