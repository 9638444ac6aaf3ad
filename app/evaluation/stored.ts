import { dirname } from 'node:path';
import { isSameQuestion } from '../../evaluation/planning/matching';
import type { Evaluation, EvaluationSetup } from '../../evaluation/records/evaluation';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

export interface SkillRequest {
  /** A SKILL.md or a skill's folder. */
  skill: string;
}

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
function storedSetup(place: SkillLocation, id?: string): EvaluationSetup {
  const { root, skillFile } = place;
  const found = id
    ? listEvaluations(root, skillFile).filter((each) => each.id.endsWith(id))
    : withoutMergedShards(place);
  if (found[0] && (!id || found.length === 1)) return found[0];
  if (id) {
    const message = t(
      `${found.length} of this skill's evaluations have the id ${id}.`,
      `该技能有 ${found.length} 次评估的 id 是 ${id}。`,
    );
    throw new UserError(message, { code: 'list-evaluations' });
  }
  const message = t(`No evaluation of ${skillFile} is stored.`, `${skillFile} 没有已保存的评估。`);
  throw new UserError(message, { code: 'evaluate' });
}

export function storedEvaluation(place: SkillLocation, id?: string): Evaluation {
  return loadEvaluation(place.root, storedSetup(place, id).id);
}
