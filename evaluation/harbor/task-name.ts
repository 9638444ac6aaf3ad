import { hashOf } from '../../workspace/fingerprint';
import type { Arm, CaseRecord, SkillRecord } from '../records/evaluation';

/** The result is safe in the name of a folder or of a container image. */
function slug(text: string, fallback: string): string {
  return (
    text
      .toLowerCase()
      .slice(0, 24)
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? fallback
  );
}

/**
 * A trial's result says nothing of its task but the name, so the name carries the arm, and a hash that binds it to this
 * content of the skill and of the case.
 */
export function taskName(skill: SkillRecord, { id, hash }: CaseRecord, arm: Arm): string {
  return `${slug(skill.name, 'skill')}--${slug(id, 'case')}-${hashOf([skill.hash, id, hash]).slice(0, 8)}-${arm}`;
}

/** Whether a task was exported from a skill of this name, whatever its content was then. */
export function isTaskOf(skillName: string, task: string): boolean {
  return task.startsWith(`${slug(skillName, 'skill')}--`) && /-[0-9a-f]{8}-with(out)?$/.test(task);
}
