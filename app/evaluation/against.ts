import { changeExperiment } from '../../evaluation/planning/change';
import type { Experiment } from '../../evaluation/planning/design';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

/** There is nothing to compare. A gate lets this pass. */
export class UnchangedError extends UserError {}

/** The skill against its state at a git revision, or with no revision against no skill. */
export async function experimentFor(skillFile: string, ref: string | undefined): Promise<Experiment> {
  if (ref === undefined) return { kind: 'effect' };
  const { withEarlierSkills } = await import('../../workspace/git/earlier-skills');
  const experiment = changeExperiment(skillFile, ref, await withEarlierSkills(ref, (earlier) => earlier(skillFile)));
  if (experiment) return experiment;
  throw new UnchangedError(
    t(`The skill is the same as at ${ref}, so nothing was run.`, `该技能与 ${ref} 处相同，因此没有运行任何内容。`),
  );
}
