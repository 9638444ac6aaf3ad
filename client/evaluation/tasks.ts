import type { ExtensionContext } from 'vscode';
import type { SkillRequest } from '../../app/evaluation/stored';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import type { TaskOptions } from '../app/requests';
import type { SkillLocation } from '../current-skill';
import { runnerOptions } from '../runners/choice';
import { requireTrust } from '../trust';

/** A skill, and the means to call use cases on it. */
export interface SkillContext {
  context: ExtensionContext;
  skill: SkillLocation;
}

/** What a request that makes runs says of its skill, its runner and its judge. */
export async function runRequest(
  { context, skill }: SkillContext,
  how?: { optional: boolean },
): Promise<SkillRequest & RunnerOptions> {
  requireTrust();
  return { skill: skill.file, ...(await runnerOptions(context, skill.folder, how)) };
}

export function measuring({ skill }: SkillContext, title: string): TaskOptions {
  return { title, measures: skill.folder, cwd: skill.folder };
}
