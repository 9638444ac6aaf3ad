import { dirname } from 'node:path';
import { isSameQuestion } from '../../evaluation/planning/reuse';
import type { EvaluationSetup } from '../../evaluation/store/record';
import { listEvaluations } from '../../evaluation/store/store';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

/** A skill, and the project that stores its evaluations. */
export interface SkillLocation {
  skillFile: string;
  folder: string;
  root: string;
}

export function resolveSkill(path: string): SkillLocation {
  const skillFile = skillFileAt(path);
  return { skillFile, folder: dirname(skillFile), root: projectRoot(dirname(skillFile)) };
}

/** The skill's evaluations against no skill, newest first. */
export function effectEvaluations({ root, skillFile }: SkillLocation): EvaluationSetup[] {
  return listEvaluations(root, skillFile).filter(({ kind }) => kind === 'effect');
}

/** A merged evaluation starts with its first shard, so the later shards would pass for newer than it. */
export function withoutMergedShards(place: SkillLocation): EvaluationSetup[] {
  const all = effectEvaluations(place);
  const spans = ({ shard, startedAt, finishedAt = '' }: EvaluationSetup, part: EvaluationSetup): boolean =>
    !shard && startedAt <= part.startedAt && part.finishedAt !== undefined && part.finishedAt <= finishedAt;
  return all.filter((part) => !part.shard || !all.some((whole) => spans(whole, part) && isSameQuestion(whole, part)));
}

/** The evaluation with this id, or the end of one; else the newest. */
export function storedSetup(place: SkillLocation, id?: string): EvaluationSetup {
  const { root, skillFile } = place;
  const found = id
    ? listEvaluations(root, skillFile).filter((each) => each.id.endsWith(id))
    : withoutMergedShards(place);
  if (found[0] && (!id || found.length === 1)) return found[0];
  throw new UserError(
    id
      ? t(
          `${found.length} of this skill's evaluations have the id ${id}. skillgauge history lists them.`,
          `该技能有 ${found.length} 次评估的 id 是 ${id}。可用 skillgauge history 查看全部。`,
        )
      : t(
          `No evaluation of ${skillFile} is stored. Start one with skillgauge eval.`,
          `${skillFile} 没有已保存的评估。请用 skillgauge eval 开始一次。`,
        ),
  );
}
