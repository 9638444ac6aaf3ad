import { dirname } from 'node:path';
import { type Archived, archiveSkill, restoreSkill } from '../../library/curation/archive';
import { type Proposal, proposeRetirements } from '../../library/curation/proposals';
import { contentOf } from '../../library/duplicates';
import { currentCasesHash } from '../../library/evidence/trials';
import { userFolders } from '../../library/host-folders';
import { surveyLibrary } from '../../library/survey';
import { withoutPrivate } from '../../library/without-private';
import { isWithin } from '../../workspace/cases/places';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { type ScopeRequest, scopeOf } from './scope';

export interface CurateRequest extends ScopeRequest {
  /** Archive without asking, except for proposals with a caution. */
  yes?: boolean;
  /** Only list the proposals. */
  plan?: boolean;
}

/** `archive` is where the skill was moved, if it was. */
export type CuratedSkill = Proposal & { archive?: string };

async function decide(
  { name, file, reason, caution }: Proposal,
  { yes, plan }: CurateRequest,
  { attended, ask }: Conversation,
): Promise<'archive' | 'keep' | undefined> {
  if (plan || (!yes && !attended)) return undefined;
  if (yes) return caution ? 'keep' : 'archive';
  const reassurance = t('Nothing is deleted, and it can be restored.', '不会删除任何内容，之后可以恢复。');
  return ask({
    message: t(`Archive ${name}?`, `要归档 ${name} 吗？`),
    detail: [dirname(file), reason, caution, reassurance].filter(Boolean).join('\n'),
    choices: [
      { id: 'archive', label: t('Archive', '归档') },
      { id: 'keep', label: t('Keep', '保留') },
    ],
  });
}

/** A copy can go only while the skill that stays in its place is as it was. */
function fingerprint({ file, kept = file }: Proposal): string {
  return [file, kept].map((each) => `${contentOf(each)} ${currentCasesHash(dirname(each))}`).join();
}

export async function curateLibrary(request: CurateRequest, conversation: Conversation): Promise<CuratedSkill[]> {
  const scope = scopeOf(request);
  const proposals: CuratedSkill[] = proposeRetirements(surveyLibrary(scope).skills);
  const fingerprints = proposals.map(fingerprint);
  for (const [index, proposal] of proposals.entries()) {
    const folder = dirname(proposal.file);
    if (isWithin(folder, request.folder)) {
      proposal.caution = t('It holds the working folder, so it is not moved.', '当前工作目录位于其中，因此不会移动。');
      continue;
    }
    if (proposals.some(({ file, archive }) => archive && isWithin(dirname(file), folder))) continue;
    const decision = await decide(proposal, request, conversation);
    if (!decision) break;
    if (decision === 'keep') continue;
    if (fingerprint(proposal) !== fingerprints[index]) {
      proposal.caution = t(
        'It, or the skill that would stay in its place, has changed meanwhile.',
        '在此期间，它或将取代它的技能发生了改动。',
      );
      continue;
    }
    const searched = [...scope.roots, projectRoot(dirname(folder)), ...userFolders()];
    proposal.archive = archiveSkill(folder, proposal.name, withoutPrivate(proposal.reason), searched).archive;
  }
  return proposals;
}

/** `name` is the skill's name, or its folder in the archive. */
export function restoreArchived(request: ScopeRequest & { name: string }): Archived {
  return restoreSkill(scopeOf(request), request.name);
}
