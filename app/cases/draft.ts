import { NeedsAuthorReview, offerCases, offerTriggers } from '../../evaluation/cases/drafting/offer';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { preferences } from '../../library/profile/profile';
import type { Conversation } from '../../workspace/conversation';
import { resolveSkill, type SkillRequest } from '../evaluation/stored';
import { openAdviser } from '../runners/open';

/** How many the skill now has that can be run; or the file that the author must fill in or read first. */
export type Drafted = { state: 'ready'; count: number } | { state: 'awaits-author'; file: string; message: string };

export interface DraftRequest extends SkillRequest, RunnerOptions {
  /** Draft trigger tests in place of cases. */
  triggers?: boolean;
  /** Ask no model, and write entries with gaps to fill in. */
  scaffold?: boolean;
  count?: number;
}

export async function draft(request: DraftRequest, conversation: Conversation): Promise<Drafted> {
  const { skillFile, folder } = resolveSkill(request.skill);
  const adviser = request.scaffold ? undefined : await openAdviser(request, folder, conversation);
  const offer = {
    skillFile,
    adviser,
    scaffold: request.scaffold,
    conversation,
    yes: request.yes,
    count: request.count,
    preferences: preferences(folder),
  };
  try {
    return { state: 'ready', count: (await (request.triggers ? offerTriggers : offerCases)(offer)).length };
  } catch (error) {
    if (error instanceof NeedsAuthorReview) return { state: 'awaits-author', file: error.file, message: error.message };
    throw error;
  }
}
