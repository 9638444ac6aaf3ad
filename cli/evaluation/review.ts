import type { Command } from 'commander';
import { type ReviewRequest, reviewSkill } from '../../app/review/review-skill';
import { openConversation } from '../conversation';
import { addOutputOptions, type OutputFlags, outputFindings } from '../linting/findings-output';
import { shownPath } from '../linting/formats/reported';
import { addRunnerOptions } from '../runners/options';
import { addSkillArgument } from './options';

export function define(command: Command): void {
  addOutputOptions(addSkillArgument(command))
    .option('--fresh', 'ask again, even where this content has been reviewed')
    .option('-y, --yes', 'agree to the cost beforehand');
  addRunnerOptions(command).action(async (skill: string, flags: Omit<ReviewRequest, 'skill'> & OutputFlags) => {
    const { file, ...review } = await reviewSkill({ ...flags, skill }, openConversation());
    await outputFindings('skills', [{ path: shownPath(file, [skill]), ...review }], flags);
  });
}
